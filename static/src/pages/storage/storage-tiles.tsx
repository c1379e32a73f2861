import type { Measure, Quota } from "../../api/storage-types";
import { FigureTile, FigureTiles } from "../../components/figure-tile";
import { useI18n } from "../../i18n/context";
import { UNKNOWN } from "../../i18n/format";
import { useView } from "../../state/view";
import { MEASURES, measureFormat } from "../../storage/amounts";
import { isExceeded, needsCare, outlookAt } from "../../storage/fill";
import { holdingName, outlookWords } from "../../storage/fill-words";
import { QuotaMeter, UsedOfLimit } from "../../storage/gauge";
import { figureWords } from "../../usage/figures";

type Quotas = { quotas: readonly Quota[] };

/** Where nothing has a limit, the largest stands in for the fullest. */
function FullestTile({ quotas, measure }: Quotas & { measure: Measure }) {
  const { t, format } = useI18n();
  const [quota] = quotas
    .filter((one) => one.measure === measure)
    .sort((a, b) => (b.share ?? -1) - (a.share ?? -1) || (b.used ?? 0) - (a.used ?? 0));
  const limited = quota && quota.share !== null;
  return (
    <FigureTile
      label={t(limited ? `figure.fullest_${measure}` : `measure.${measure}`)}
      definition={t(`definition.fullest_${measure}`)}
      value={limited ? format.percent(quota.share) : measureFormat(format, measure)(quota?.used)}
      note={limited && <UsedOfLimit quota={quota} />}
    >
      {quota && (
        <>
          <QuotaMeter quota={quota} />
          {holdingName(t, quota)}
        </>
      )}
    </FigureTile>
  );
}

function NextFullTile({ quotas }: Quotas) {
  const i18n = useI18n();
  const { t } = i18n;
  const open = quotas.filter((quota) => !isExceeded(quota) && quota.share !== null);
  const [next] = open
    .filter(({ full_on }) => full_on)
    .sort((a, b) => String(a.full_on).localeCompare(String(b.full_on)));
  const full = next && outlookAt(next.forecast, 1);
  const distant = open.some(({ forecast }) => outlookAt(forecast, 1)?.state === "distant");
  return (
    <FigureTile
      {...figureWords(t, "next_full")}
      value={full ? outlookWords(i18n, full) : distant ? t("storage.none") : UNKNOWN}
      note={next && t(`measure.${next.measure}`)}
    >
      {next
        ? holdingName(t, next)
        : open.length > 0 && t(distant ? "outlook.distant" : "outlook.too_little_history")}
    </FigureTile>
  );
}

export function StorageTiles({ quotas }: Quotas) {
  const { t, format } = useI18n();
  const { today } = useView().calendar;
  const limited = quotas.filter(({ share }) => share !== null);
  const count = format.count(limited.filter((quota) => needsCare(quota, today)).length);
  return (
    <FigureTiles>
      {MEASURES.map((measure) => (
        <FullestTile key={measure} quotas={quotas} measure={measure} />
      ))}
      {limited.length > 0 && (
        <>
          <NextFullTile quotas={quotas} />
          <FigureTile
            {...figureWords(t, "limits_at_risk")}
            {...(limited.every(({ user, group, holder }) => !user && !group && !holder) && {
              label: t("figure.filesystems_at_risk"),
            })}
            value={t("value.of", { count, all: format.count(limited.length) })}
          >
            {t("storage.at_risk")}
          </FigureTile>
        </>
      )}
    </FigureTiles>
  );
}
