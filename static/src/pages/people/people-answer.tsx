import type { People } from "../../api/group-types";
import { FigureTile, FigureTiles } from "../../components/figure-tile";
import { Message } from "../../components/message";
import { Notice } from "../../components/notice";
import { useI18n } from "../../i18n/context";
import { figureWords } from "../../usage/figures";

const CAVEATS = ["inferred", "undated", "unlisted"] as const;

export function PeopleAnswer({ total }: Pick<People, "total">) {
  const { t, format } = useI18n();
  const count = (
    key: "enabled" | "registered" | "renewed" | "new" | "ran_job" | "storage_only",
  ) => ({
    ...figureWords(t, key),
    value: format.count(total[key]),
  });
  const rate = (value: number) => format.decimal(Math.round(value * 10) / 10);
  const { net_per_month: net, new_per_month, peak_month, storage_only_share } = total;
  const caveats = CAVEATS.filter((key) => total[key] > 0);
  return (
    <>
      <p class="q-lead">
        <Message
          id="people.sentence"
          values={{
            enabled: t.plural("unit.enabled_accounts", total.enabled),
            new: format.count(total.new),
            departed: format.count(total.departed),
          }}
        />
        {peak_month && Boolean(total.peak_new) && (
          <Message
            id="people.peak"
            values={{
              month: format.month(`${peak_month}-01`),
              count: format.count(total.peak_new),
            }}
          />
        )}
      </p>
      <FigureTiles>
        <FigureTile {...count("enabled")}>
          {net !== null && t("people.net", { count: (net > 0 ? "+" : "") + rate(net) })}
        </FigureTile>
        <FigureTile {...count("new")}>
          {new_per_month !== null && t("people.per_month", { count: rate(new_per_month) })}
        </FigureTile>
        <FigureTile {...count("renewed")} />
        <FigureTile {...count("registered")} />
        <FigureTile {...count("ran_job")} />
        <FigureTile {...count("storage_only")}>
          {storage_only_share !== null &&
            t("people.storing_share", { share: format.percent(storage_only_share) })}
        </FigureTile>
      </FigureTiles>
      {caveats.length > 0 && (
        <Notice icon="info">
          {caveats.map((key) => t.plural(`people.${key}`, total[key])).join(" ")}
        </Notice>
      )}
    </>
  );
}
