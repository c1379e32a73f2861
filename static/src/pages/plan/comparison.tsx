import { useLayoutEffect, useRef } from "preact/hooks";
import { api, csvUrl } from "../../api/client";
import { useResource } from "../../api/use-resource";
import { Card } from "../../components/card";
import { Icon } from "../../components/icon";
import { Loaded } from "../../components/loaded";
import { Refused } from "../../forms/field";
import { absenceDetail, readRefusal, refusalDetail } from "../../forms/refusal";
import { useI18n } from "../../i18n/context";
import {
  changePlan,
  compareText,
  MOST_ALTERNATIVES,
  type PlanState,
  SPEC_KEYS,
  type Spec,
} from "../../wait/plan-address";
import { AlternativeForm } from "./alternative-form";
import { HeaderCard } from "./header-card";
import { JobPicker } from "./job-picker";
import { Ranking, winnerOf } from "./ranking";
import type { Offer } from "./spec-fields";

interface ComparisonProps {
  plan: PlanState;
  offer: Offer;
}

/** A new one is a copy of the last, or of the planner's job, with a wait and a run time still to find. */
function Additions({ plan: { compare }, offer }: ComparisonProps) {
  const { t } = useI18n();
  const add = (spec?: Spec) =>
    changePlan(({ job, compare: all }) => ({
      compare: [
        ...all,
        spec ?? (all.length > 0 ? { ...all.at(-1), run: undefined, wait: undefined } : job),
      ],
    }));
  if (compare.length >= MOST_ALTERNATIVES) return <p class="q-card-note">{t("compare.full")}</p>;
  return (
    <div class="q-buttons">
      <button type="button" class="q-outline-button" data-add onClick={() => add()}>
        <Icon name="plus" />
        {t("compare.add")}
      </button>
      <JobPicker text={t("compare.add_mine")} completed labels={offer.labels} onPick={add} />
    </div>
  );
}

function Compared({ plan, offer }: ComparisonProps) {
  const { t } = useI18n();
  const resource = api.plan({ compare: compareText(plan.compare), cluster: plan.cluster });
  const ranking = useResource(resource);
  const winner = ranking.answer && winnerOf(ranking.answer.reply);
  const detail = refusalDetail(ranking.error) ?? absenceDetail(ranking.error);
  const [, refusedNumber, about] = /^compare: alternative (\d+): (.*)/s.exec(detail ?? "") ?? [];
  const refusal = readRefusal(about, SPEC_KEYS);
  return (
    <>
      <Card title={t("compare.title")} definition={t("definition.compare")} csv={csvUrl(resource)}>
        {refusal ? (
          <p class="q-lead">{t("compare.refused", { number: refusedNumber ?? "" })}</p>
        ) : detail ? (
          <Refused text={detail} />
        ) : (
          <Loaded from={ranking} shape="table">
            {(reply) => <Ranking plan={reply} />}
          </Loaded>
        )}
        <div class="q-alternatives">
          {plan.compare.map((spec, index) => (
            <AlternativeForm
              key={index}
              index={index}
              spec={spec}
              offer={offer}
              wins={plan.compare.length > 1 && winner?.number === index + 1}
              refusal={Number(refusedNumber) === index + 1 ? refusal : undefined}
            />
          ))}
        </div>
        <Additions plan={plan} offer={offer} />
      </Card>
      {winner && (
        <HeaderCard
          title={t("compare.header", { number: String(winner.number) })}
          sbatch={winner.sbatch}
          note={winner.why_not ? t("compare.cannot") : undefined}
        />
      )}
    </>
  );
}

export function Comparison(props: ComparisonProps) {
  const { t } = useI18n();
  const count = props.plan.compare.length;
  const place = useRef<HTMLDivElement>(null);
  const counted = useRef(count);

  // An alternative may be added from far up the page, and the button that removes one goes with it.
  useLayoutEffect(() => {
    const next = count > counted.current ? ".q-alternative:last-child [name=run]" : "[data-add]";
    if (count !== counted.current) place.current?.querySelector<HTMLElement>(next)?.focus();
    counted.current = count;
  }, [count]);

  return (
    <div class="q-comparison" ref={place}>
      {count > 0 ? (
        <Compared {...props} />
      ) : (
        <Card title={t("compare.title")} definition={t("definition.compare")}>
          <p class="q-text">{t("compare.invitation")}</p>
          <Additions {...props} />
        </Card>
      )}
    </div>
  );
}
