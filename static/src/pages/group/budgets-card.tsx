import { api, csvUrl } from "../../api/client";
import type { Budget } from "../../api/group-types";
import { Badge } from "../../components/badge";
import { Card } from "../../components/card";
import { Message } from "../../components/message";
import { Meter } from "../../components/meter";
import { useI18n } from "../../i18n/context";
import { useView } from "../../state/view";
import { dayCount } from "../../time/days";

const LOOKS = {
  upcoming: { tone: "neutral", icon: "calendar", colour: "grey" },
  on_track: { tone: "good", icon: "check", colour: "blue" },
  running_out: { tone: "warning", icon: "clock", colour: "amber" },
  spent: { tone: "bad", icon: "alert", colour: "red" },
  ended: { tone: "neutral", icon: "calendar", colour: "grey" },
} as const;

/** How much of its period had gone when it was counted. */
function elapsedShare({ from, to, as_of }: Budget): number | undefined {
  if (!from || !to || as_of < from) return undefined;
  return Math.min(1, dayCount({ from, to: as_of }) / dayCount({ from, to }));
}

function Pace({ budget: { state, runs_out, expected, budget } }: { budget: Budget }) {
  const { format } = useI18n();
  const { today } = useView().calendar;
  const day = format.day(runs_out);
  if (runs_out && (state === "spent" || state === "ended"))
    return <Message id="budget.ran_out" values={{ day }} />;
  if (runs_out) {
    const when = format.when(runs_out, today);
    return (
      <Message
        id={runs_out < today ? "budget.runs_out_around" : "budget.runs_out"}
        values={{ day, when }}
      />
    );
  }
  if (state !== "on_track" || expected === null || budget === 0) return null;
  return <Message id="budget.lasts" values={{ share: format.percent(expected / budget) }} />;
}

function BudgetItem({ budget, group }: { budget: Budget; group: string }) {
  const { t, format } = useI18n();
  const { measure, from, to, state, share, half_life_s } = budget;
  const { colour, ...badge } = LOOKS[state];
  const elapsed = elapsedShare(budget);
  const scope = [
    budget.group !== group && budget.group,
    budget.gpu_type,
    budget.cluster,
    from && to && format.range({ from, to }),
  ].filter(Boolean);
  const amounts = {
    used: format.hours(budget.used),
    budget: format.hours(budget.budget),
    left: format.hours(budget.left),
    share: format.percent(share),
  };
  return (
    <li>
      <div>
        <span>
          <strong>{t(`figure.${measure}`)}</strong>{" "}
          <span class="q-absent">{scope.join(" · ")}</span>
        </span>
        <Badge {...badge} text={t(`budget.${state}`)} />
      </div>
      <Meter fraction={share ?? 1} colour={colour} mark={elapsed} />
      <p>
        <Message id="budget.used" values={amounts} />
        {elapsed !== undefined && (
          <Message id="budget.elapsed" values={{ share: format.percent(elapsed) }} />
        )}
        <Pace budget={budget} />
        {half_life_s ? `${t("priority.half_life", { time: format.duration(half_life_s) })} ` : ""}
        {budget.estimated && t("budget.estimated")}
      </p>
    </li>
  );
}

export function BudgetsCard({ budgets, group }: { budgets: Budget[]; group: string }) {
  const { t } = useI18n();
  if (budgets.length === 0) return null;
  return (
    <Card
      title={t("budget.title")}
      definition={t("definition.budgets")}
      csv={csvUrl(api.budgets({ group }))}
    >
      <ul class="q-comparisons">
        {budgets.map((budget) => (
          <BudgetItem key={JSON.stringify(budget)} budget={budget} group={group} />
        ))}
      </ul>
    </Card>
  );
}
