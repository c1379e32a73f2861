import type { ComponentChildren } from "preact";
import { EmptyState } from "../components/empty-state";
import { Notice } from "../components/notice";
import { PageHeader } from "../components/page-header";
import { PeriodPicker } from "../components/period-picker";
import { useI18n } from "../i18n/context";
import { useView } from "../state/view";
import { daysBetween } from "../time/days";

const FIRST_IMPORT = "quipu import jobs --help\nquipu import jobs jobs.txt";

function NothingImported() {
  const { t } = useI18n();
  const { admin } = useView().me;
  return (
    <EmptyState
      title={t("empty.site.title")}
      text={t(admin ? "empty.site.admin" : "empty.site.user")}
    >
      {admin && <pre class="q-command">{FIRST_IMPORT}</pre>}
    </EmptyState>
  );
}

function DataAge() {
  const { t, format } = useI18n();
  const { last, today } = useView().calendar;
  const days = daysBetween(last, today);
  // A site that imports each night is always a day behind, and needs no warning of it.
  if (days <= 1) return null;
  return (
    <Notice icon="clock">
      {t("data.old", { day: format.day(last), ago: format.ago(days * 86_400) })}
    </Notice>
  );
}

interface UsagePageProps {
  title: string;
  /** Put before the period picker. */
  controls?: ComponentChildren;
  /** Beside the title. */
  badge?: ComponentChildren;
  /** What the page can show even though no job was ever imported. */
  withoutHistory?: ComponentChildren;
  children: ComponentChildren;
}

/** The frame of a page about a period's jobs: its title, its period, and the age or lack of data. */
export function UsagePage({ title, badge, controls, withoutHistory, children }: UsagePageProps) {
  if (useView().me.data.last_day === null) {
    return (
      <>
        <PageHeader title={title} badge={badge} />
        {withoutHistory}
        <NothingImported />
      </>
    );
  }
  return (
    <>
      <PageHeader title={title} badge={badge}>
        {controls}
        <PeriodPicker />
      </PageHeader>
      <DataAge />
      {children}
    </>
  );
}
