import { useState } from "preact/hooks";
import { type I18n, useI18n } from "../i18n/context";
import { setParams } from "../state/route";
import { useView } from "../state/view";
import { isDay, monthStart, type Range } from "../time/days";
import {
  adjacentPeriod,
  type Calendar,
  calendarName,
  namedParams,
  type Period,
  type PeriodParams,
  RECENT_NAMES,
  rangeParams,
  readPeriod,
} from "../time/period";
import { Icon } from "./icon";
import { Popover } from "./popover";

function periodName(period: Period, { t, format }: I18n): string {
  if (period.kind === "custom") return format.range(period);
  if (period.kind !== "calendar") return t(`period.${period.name}`);
  if (period.unit === "year") return period.name;
  if (period.unit === "month") return format.month(period.from);
  return t(`period.${period.unit}`, {
    year: period.name.slice(0, 4),
    number: period.name.slice(-1),
  });
}

/** The latest two months, quarter and two years, as far back as the data goes. */
function calendarChoices({ first, last }: Calendar): string[] {
  const choices = [
    ["month", 0],
    ["month", -1],
    ["quarter", 0],
    ["year", 0],
    ["year", -12],
  ] as const;
  return choices
    .map(([unit, months]) => ({ unit, name: calendarName(unit, monthStart(last, months)) }))
    .filter(({ unit, name }) => name >= calendarName(unit, first))
    .map(({ name }) => name);
}

function RangeForm({ initial, onApply }: { initial: Range; onApply(range: Range): void }) {
  const { t } = useI18n();
  const [range, setRange] = useState({ from: initial.from, to: initial.to });
  const valid = isDay(range.from) && isDay(range.to) && range.from <= range.to;
  return (
    <form
      class="q-range-form"
      onSubmit={(event) => {
        event.preventDefault();
        onApply(range);
      }}
    >
      {(["from", "to"] as const).map((end) => (
        <label key={end}>
          {t(`period.${end}`)}
          <input
            type="date"
            class="form-control form-control-sm"
            value={range[end]}
            onInput={(event) => setRange({ ...range, [end]: event.currentTarget.value })}
          />
        </label>
      ))}
      <p role="status">{range.to && range.from > range.to && t("period.backwards")}</p>
      <button type="submit" class="btn btn-primary btn-sm" disabled={!valid}>
        {t("period.apply")}
      </button>
    </form>
  );
}

function PeriodMenu({ onChoose }: { onChoose(params: PeriodParams): void }) {
  const i18n = useI18n();
  const { period, calendar } = useView();
  return (
    <div class="q-period-menu">
      {[[...RECENT_NAMES, "all"], calendarChoices(calendar)].map((names) => (
        <div key={names[0]} class="q-menu">
          {names.map((name) => (
            <button
              key={name}
              type="button"
              aria-pressed={period.kind !== "custom" && period.name === name}
              onClick={() => onChoose(namedParams(name))}
            >
              {periodName(readPeriod({ period: name }, calendar), i18n)}
            </button>
          ))}
        </div>
      ))}
      <RangeForm initial={period} onApply={(range) => onChoose(rangeParams(range))} />
    </div>
  );
}

function StepButton({ direction }: { direction: -1 | 1 }) {
  const { t } = useI18n();
  const { period, calendar } = useView();
  const target = adjacentPeriod(period, direction, calendar);
  // A disabled button would drop the keyboard's focus on reaching the last period.
  return (
    <button
      type="button"
      class="q-period-step"
      aria-label={t(direction < 0 ? "period.earlier" : "period.later")}
      aria-disabled={!target}
      onClick={() => target && setParams(target)}
    >
      <Icon name={direction < 0 ? "left" : "right"} />
    </button>
  );
}

/** Shows and changes the period in the address. */
export function PeriodPicker() {
  const i18n = useI18n();
  const { period } = useView();
  const button = (
    <>
      <Icon name="calendar" />
      <span class="visually-hidden">{i18n.t("period.label")}: </span>
      <span class="q-period-text">
        <strong>{periodName(period, i18n)}</strong>{" "}
        {period.kind !== "custom" && <span>{i18n.format.range(period)}</span>}
      </span>
      <Icon name="down" />
    </>
  );
  return (
    <div class="q-period">
      <StepButton direction={-1} />
      <Popover buttonClass="q-period-button" button={button} align="end">
        {(close) => (
          <PeriodMenu
            onChoose={(params) => {
              setParams(params);
              close();
            }}
          />
        )}
      </Popover>
      <StepButton direction={1} />
    </div>
  );
}
