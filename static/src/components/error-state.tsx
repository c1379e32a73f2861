import { ApiError } from "../api/client";
import { useI18n } from "../i18n/context";
import { EmptyState } from "./empty-state";
import type { IconName } from "./icon";

const CAUSES = {
  unreachable: { statuses: [0, 502, 504], icon: "alert", mayPass: true },
  invalid: { statuses: [400], icon: "search", mayPass: false },
  signed_out: { statuses: [401], icon: "lock", mayPass: true },
  forbidden: { statuses: [403], icon: "lock", mayPass: false },
  not_found: { statuses: [404], icon: "search", mayPass: false },
  unavailable: { statuses: [429, 503], icon: "server", mayPass: true },
  unexpected: { statuses: [], icon: "alert", mayPass: true },
} satisfies Record<string, { statuses: number[]; icon: IconName; mayPass: boolean }>;

type Cause = keyof typeof CAUSES;

function causeOf(error: unknown): Cause {
  const matches = (cause: Cause) =>
    error instanceof ApiError && CAUSES[cause].statuses.some((status) => status === error.status);
  return (Object.keys(CAUSES) as Cause[]).find(matches) ?? "unexpected";
}

interface ErrorStateProps {
  error: unknown;
  onRetry?(): void;
  wholePage?: boolean;
}

export function ErrorState({ error, onRetry, wholePage }: ErrorStateProps) {
  const { t } = useI18n();
  const cause = causeOf(error);
  const { icon, mayPass } = CAUSES[cause];
  return (
    <div role="alert">
      <EmptyState
        icon={icon}
        title={t(`error.${cause}.title`)}
        text={t(`error.${cause}.text`)}
        level={wholePage ? 1 : 2}
      >
        {mayPass && onRetry ? (
          <button type="button" class="btn btn-primary" onClick={onRetry}>
            {t("error.retry")}
          </button>
        ) : (
          <a class="btn btn-primary" href="#/">
            {t("error.home")}
          </a>
        )}
        {error instanceof ApiError && error.detail && (
          <details
            class="q-error-detail"
            open={cause === "invalid" || (cause === "not_found" && !wholePage)}
          >
            <summary>{t("error.detail")}</summary>
            <samp lang="en">{error.detail}</samp>
          </details>
        )}
      </EmptyState>
    </div>
  );
}
