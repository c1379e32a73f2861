import { useLayoutEffect } from "preact/hooks";
import { api, type ReportQuery } from "../../api/client";
import { Card } from "../../components/card";
import { Icon } from "../../components/icon";
import { useI18n } from "../../i18n/context";
import { matchLanguage } from "../../i18n/languages";
import { oneOf, pickParams, replaceParams } from "../../state/route";
import { periodParams, useView } from "../../state/view";
import { type Calendar, periodFilter } from "../../time/period";
import { UsagePage } from "../../usage/usage-page";
import { ownGroups } from "../group/group-address";
import { Preview } from "./preview";
import { ReportForm } from "./report-form";

const FORMATS = { pdf: "PDF", xlsx: "Excel", html: "HTML", md: "Markdown", json: "JSON" } as const;

/** The last year that is over, if there is data of it. */
function usualYear({ first, last, today }: Calendar): string {
  const year = Math.min(Number(last.slice(0, 4)), Number(today.slice(0, 4)) - 1);
  return String(Math.max(year, Number(first.slice(0, 4))));
}

function useQuery(): ReportQuery {
  const { language } = useI18n();
  const { me, route, period } = useView();
  const { params } = route;
  return {
    // By its name, a year that is not over is still that year.
    ...(period.kind === "calendar" ? { period: period.name } : periodFilter(period)),
    ...pickParams(params, ["cluster", "account", "user"]),
    group:
      params.group ??
      (me.admin || params.user ? undefined : ownGroups(me).find((name) => me.leads.includes(name))),
    language: matchLanguage([params.written]) ?? language,
    anonymous: oneOf(params.anonymous, ["true"]),
  };
}

function Report() {
  const { t } = useI18n();
  const query = useQuery();
  const address = (format: string) => api.report({ ...query, format }).url;
  return (
    <>
      <Card title={t(query.group ? "reports.of_group" : "reports.title")}>
        <ReportForm query={query} />
        <div class="q-buttons">
          {Object.entries(FORMATS).map(([format, name]) => (
            <a
              key={format}
              class={format === "pdf" ? "btn btn-primary btn-sm" : "q-quiet-button"}
              href={address(format)}
              download
              aria-label={t("reports.download", { format: name })}
            >
              <Icon name="download" /> {name}
            </a>
          ))}
        </div>
      </Card>
      <Preview key={address("html")} page={address("html")} report={api.report(query)} />
    </>
  );
}

export function ReportsPage() {
  const { t } = useI18n();
  const { route, calendar } = useView();
  const hasPeriod = Object.keys(periodParams(route)).length > 0;
  useLayoutEffect(() => {
    if (!hasPeriod) replaceParams({ period: usualYear(calendar) });
  }, [hasPeriod, calendar]);
  return <UsagePage title={t("nav.reports")}>{hasPeriod && <Report />}</UsagePage>;
}
