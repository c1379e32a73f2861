import type { Filters } from "../../api/client";
import type { JobPage } from "../../api/types";
import type { Loadable } from "../../api/use-resource";
import { Card } from "../../components/card";
import { Icon } from "../../components/icon";
import { Loaded } from "../../components/loaded";
import { useI18n } from "../../i18n/context";
import { JobTable } from "../../jobs/job-table";
import { useView } from "../../state/view";
import { jobsHref } from "../../usage/filters";

export function LatestJobs({ jobs, filters }: { jobs: Loadable<JobPage>; filters: Filters }) {
  const { t } = useI18n();
  const view = useView();
  const title = t("overview.latest");
  const allJobs = (
    <a class="q-quiet-button" href={jobsHref(view, filters)}>
      {t("overview.all_jobs")}
      <Icon name="right" />
    </a>
  );
  return (
    <Card title={title} actions={allJobs}>
      <Loaded from={jobs} shape="table">
        {({ rows }) => <JobTable label={title} jobs={rows} withUser={filters.user === undefined} />}
      </Loaded>
    </Card>
  );
}
