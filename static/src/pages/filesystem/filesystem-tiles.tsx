import type { Filesystem } from "../../api/storage-types";
import { FigureTile, FigureTiles } from "../../components/figure-tile";
import { partOf } from "../../components/share-column";
import { useI18n } from "../../i18n/context";
import { growthWords, measureFormat } from "../../storage/amounts";
import { asQuota } from "../../storage/fill";
import { QuotaMeter } from "../../storage/gauge";
import { Change } from "../../usage/change";

function MeasureTiles({ row }: { row: Filesystem }) {
  const { t, format } = useI18n();
  const { measure, capacity, growth_per_month: growth, previous_growth_per_month: before } = row;
  const amount = measureFormat(format, measure);
  const ofCapacity = (used: number) =>
    capacity !== null &&
    t("value.of", { count: format.percent(partOf(used, capacity)), all: amount(capacity) });
  // A change in per cent means nothing once either side is a shrinking.
  const comparable = growth !== null && growth >= 0 && before !== null && before > 0;
  return (
    <>
      <FigureTile
        label={t(`figure.used_${measure}`)}
        definition={t(`definition.used_${measure}`)}
        value={amount(row.used)}
        note={ofCapacity(row.used)}
      >
        <QuotaMeter quota={asQuota(row)} />
        {format.day(row.day)}
      </FigureTile>
      <FigureTile
        label={t(`figure.peak_${measure}`)}
        definition={t("definition.peak")}
        value={amount(row.peak)}
        note={ofCapacity(row.peak)}
      >
        {format.day(row.peak_day)}
      </FigureTile>
      <FigureTile
        label={t(`figure.growth_${measure}`)}
        definition={t("definition.growth")}
        value={growthWords(format, measure, growth)}
        note={
          growth !== null && (
            <>
              {t("outlook.a_month")} {comparable && <Change now={growth} before={before} />}
            </>
          )
        }
      >
        {row.growth_from && (
          <div>{t("filesystem.since", { day: format.day(row.growth_from) })}</div>
        )}
        {before !== null &&
          t("filesystem.before", { amount: growthWords(format, measure, before) })}
      </FigureTile>
    </>
  );
}

export function FilesystemTiles({ rows }: { rows: Filesystem[] }) {
  return (
    <FigureTiles>
      {rows.map((row) => (
        <MeasureTiles key={row.measure} row={row} />
      ))}
    </FigureTiles>
  );
}
