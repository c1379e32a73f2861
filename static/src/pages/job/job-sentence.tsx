import type { Job } from "../../api/types";
import { Message } from "../../components/message";
import { useI18n } from "../../i18n/context";
import { isArray } from "../../jobs/job-address";
import { isKnownState } from "../../jobs/states";

/** What the job's state means, and what to do about it. */
export function JobSentence({ job }: { job: Job }) {
  const { t, format } = useI18n();
  const { state, start, exit_code, signal } = job;
  const values = { elapsed: format.duration(job.elapsed_s), state };

  if (isArray(job)) {
    const completed = format.count(job.states?.COMPLETED ?? 0);
    return (
      <p class="q-lead">
        <Message
          id="explain.array"
          values={{ tasks: t.plural("unit.tasks", job.tasks ?? 0), completed }}
        />
        {(["TIMEOUT", "OUT_OF_MEMORY"] as const).map((cut) => {
          const count = job.states?.[cut];
          return count ? (
            <Message
              key={cut}
              id={`explain.array_${cut}`}
              values={{ count: format.count(count) }}
            />
          ) : null;
        })}
      </p>
    );
  }

  const explanation =
    state === "CANCELLED" && !start
      ? job.cpu_hours > 0
        ? "explain.cancelled_requeued"
        : "explain.cancelled_waiting"
      : isKnownState(state)
        ? (`explain.${state}` as const)
        : "explain.unknown";
  return (
    <p class="q-lead">
      <Message id={explanation} values={values} />
      {state === "FAILED" && signal ? (
        <Message id="explain.signal" values={{ signal: String(signal) }} />
      ) : null}
      {state === "FAILED" && !signal && exit_code ? (
        <Message id="explain.exit_code" values={{ code: String(exit_code) }} />
      ) : null}
    </p>
  );
}
