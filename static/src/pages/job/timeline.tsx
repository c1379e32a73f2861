import type { Instant, Job } from "../../api/types";
import { Card } from "../../components/card";
import { type Colour, Swatch } from "../../components/colours";
import { ShareBar } from "../../components/meter";
import { useI18n } from "../../i18n/context";
import type { MessageKey } from "../../i18n/translator";

interface Moment {
  label: MessageKey;
  at: Instant;
  /** What the job did from this moment to the next; `seconds` is null while it still does. */
  phase?: { label: MessageKey; colour: Colour; seconds: number | null };
}

function secondsBetween(from: Instant, to: Instant | null): number | null {
  return to === null ? null : Math.max(0, (Date.parse(to) - Date.parse(from)) / 1000);
}

function moments({ submit, eligible, start, end, elapsed_s, state }: Job): Moment[] {
  const held = eligible !== null && Date.parse(eligible) > Date.parse(submit);
  const queued = (from: Instant) =>
    ({
      label: "timeline.queued",
      colour: "amber",
      seconds: secondsBetween(from, start ?? end),
    }) as const;
  const result: Moment[] = held
    ? [
        {
          label: "job.submitted",
          at: submit,
          phase: {
            label: "timeline.held",
            colour: "grey",
            seconds: secondsBetween(submit, eligible),
          },
        },
        { label: "timeline.eligible", at: eligible, phase: queued(eligible) },
      ]
    : [
        {
          label: eligible ? "timeline.submitted_eligible" : "job.submitted",
          at: submit,
          phase: queued(submit),
        },
      ];
  if (start) {
    const label = end || state === "RUNAWAY" ? "timeline.ran" : "timeline.running";
    result.push({
      label: "timeline.started",
      at: start,
      phase: { label, colour: "blue", seconds: elapsed_s },
    });
  }
  if (end) result.push({ label: start ? "timeline.ended" : "timeline.left", at: end });
  return result;
}

export function Timeline({ job }: { job: Job }) {
  const { t, format } = useI18n();
  const steps = moments(job);
  const shares = steps.flatMap(({ phase }) =>
    phase?.seconds ? [{ key: phase.label, value: phase.seconds, colour: phase.colour }] : [],
  );
  return (
    <Card title={t("timeline.title")} definition={t("definition.timeline")}>
      {shares.length > 0 && <ShareBar shares={shares} />}
      <ol class="q-timeline">
        {steps.map(({ label, at, phase }) => (
          <li key={label}>
            <div>
              <strong>{t(label)}</strong>
              <time dateTime={at}>{format.second(at)}</time>
            </div>
            {phase && (
              <p class="q-keyed">
                <Swatch colour={phase.colour} />
                {phase.seconds === null
                  ? t("timeline.still_queued")
                  : t(phase.label, { time: format.duration(phase.seconds) })}
              </p>
            )}
          </li>
        ))}
      </ol>
    </Card>
  );
}
