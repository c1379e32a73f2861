import type { Job } from "../api/types";
import { Badge } from "../components/badge";
import { ShareBar } from "../components/meter";
import { useI18n } from "../i18n/context";
import { describeState, stateColour } from "./states";

export function StateBadge({ state }: { state: string }) {
  const { name, tone, icon } = describeState(useI18n().t, state);
  return <Badge tone={tone} icon={icon} text={name} />;
}

/** An array's tasks by state, most common first. */
export function taskStates({ states }: Job): [state: string, tasks: number][] {
  return Object.entries(states ?? {}).sort(([, a], [, b]) => b - a);
}

export function TaskStatesBar({ job }: { job: Job }) {
  return (
    <ShareBar
      shares={taskStates(job).map(([state, value]) => ({
        key: state,
        value,
        colour: stateColour(state),
      }))}
    />
  );
}

/** For a table: "mixed" says little, so such an array shows how many of its tasks completed. */
export function JobState({ job }: { job: Job }) {
  const { t, format } = useI18n();
  if (job.state !== "MIXED") return <StateBadge state={job.state} />;
  const breakdown = taskStates(job).map(
    ([state, tasks]) => `${describeState(t, state).name}: ${format.count(tasks)}`,
  );
  return (
    <div class="q-mixed" title={breakdown.join("\n")}>
      {t("jobs.completed_of", {
        completed: format.count(job.states?.COMPLETED ?? 0),
        tasks: format.count(job.tasks),
      })}
      <TaskStatesBar job={job} />
    </div>
  );
}
