import { api, type Filters } from "../../api/client";
import { useResource } from "../../api/use-resource";
import { Card } from "../../components/card";
import { Icon } from "../../components/icon";
import { Loaded } from "../../components/loaded";
import { useI18n } from "../../i18n/context";
import { JobTable } from "../../jobs/job-table";
import { useView } from "../../state/view";
import { jobsHref, sharedFilters } from "../../usage/filters";

export function LatestJobs({ filters }: { filters: Filters }) {
  const { t } = useI18n();
  const view = useView();
  const jobs = useResource(api.jobs({ ...sharedFilters(filters), limit: 5 }));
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
