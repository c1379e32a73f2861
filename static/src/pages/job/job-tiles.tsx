import type { Job } from "../../api/types";
import { FigureTile, FigureTiles } from "../../components/figure-tile";
import { useI18n } from "../../i18n/context";
import { isArray } from "../../jobs/job-address";
import { figureWords } from "../../usage/figures";

/** A job that never started has no figures. */
export function JobTiles({ job }: { job: Job }) {
  const { t, format } = useI18n();
  if (!job.start && job.cpu_hours === 0) return null;
  const array = isArray(job);
  return (
    <FigureTiles>
      <FigureTile
        {...figureWords(t, array ? "array_wait" : "job_wait")}
        value={format.duration(job.wait_s)}
      />
      <FigureTile
        {...figureWords(t, array ? "array_elapsed" : "elapsed")}
        value={format.duration(job.elapsed_s)}
      />
      <FigureTile {...figureWords(t, "cpu_hours")} value={format.hours(job.cpu_hours)} />
      {job.gpus ? (
        <FigureTile {...figureWords(t, "gpu_hours")} value={format.hours(job.gpu_hours)} />
      ) : null}
      <FigureTile
        {...figureWords(t, "cpu_efficiency")}
        value={format.percent(job.cpu_efficiency)}
      />
    </FigureTiles>
  );
}
