import { Icon } from "../components/icon";
import { useI18n } from "../i18n/context";

interface ChangeProps {
  now: number | null;
  before: number | null | undefined;
  /** A rate changes in percentage points, a wait in time, and an amount in per cent. */
  kind?: "amount" | "rate" | "duration";
  /** Left out where more is neither good nor bad. */
  better?: "higher" | "lower";
}

/** How a figure moved since the period before; nothing where either is unknown. */
export function Change({ now, before, kind = "amount", better }: ChangeProps) {
  const { t, format } = useI18n();
  if (now === null || before === null || before === undefined) return null;
  if (kind === "amount" && before === 0 && now > 0)
    return <span class="q-change">{t("change.from_none")}</span>;

  const distance = Math.abs(now - before);
  const { size, text } = {
    amount: {
      size: (100 * distance) / (before || 1),
      text: format.percent(distance / (before || 1)),
    },
    rate: { size: 100 * distance, text: t.plural("change.points", 100 * distance) },
    duration: { size: distance, text: format.duration(distance) },
  }[kind];
  if (Math.round(size) === 0) return <span class="q-change">{t("change.same")}</span>;

  const rose = now > before;
  return (
    <span
      class="q-change"
      data-tone={better && (rose === (better === "higher") ? "good" : "warning")}
    >
      <Icon name={rose ? "rising" : "falling"} />
      <span class="visually-hidden">{t(rose ? "change.up" : "change.down")} </span>
      {text}
    </span>
  );
}
