import type { Day } from "../api/types";
import { Icon } from "../components/icon";
import { Notice } from "../components/notice";
import { useI18n } from "../i18n/context";
import { useView } from "../state/view";
import { daysBetween } from "../time/days";

/** A nightly snapshot may be this old with nothing wrong. */
const FRESH_DAYS = 2;

export function latestDay(rows: readonly { day: Day }[]): Day | undefined {
  return rows
    .map(({ day }) => day)
    .sort()
    .at(-1);
}

export function SnapshotAge({ day }: { day: Day | null | undefined }) {
  const { t, format } = useI18n();
  if (!day) return null;
  return (
    <time class="q-age" dateTime={day}>
      <Icon name="clock" />
      {t("storage.as_of", { day: format.day(day) })}
    </time>
  );
}

export function OldSnapshotNotice({ day }: { day: Day | undefined }) {
  const { t, format } = useI18n();
  const { today } = useView().calendar;
  const days = day ? daysBetween(day, today) : 0;
  if (days <= FRESH_DAYS) return null;
  return (
    <Notice tone="warning" icon="clock">
      {t("storage.old", { day: format.day(day), ago: format.ago(days * 86_400) })}
    </Notice>
  );
}
