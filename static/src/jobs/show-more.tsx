import { useI18n } from "../i18n/context";
import type { JobList } from "./use-job-list";

export function ShowMore({ list: { more }, label }: { list: JobList; label: string }) {
  const { t } = useI18n();
  if (!more) return null;
  return (
    <div class="q-more">
      <button type="button" class="q-outline-button" aria-busy={more.loading} onClick={more.load}>
        {label}
      </button>
      {more.failed && <span role="alert">{t("jobs.more_failed")}</span>}
    </div>
  );
}
