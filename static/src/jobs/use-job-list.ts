import { useState } from "preact/hooks";
import { api, type JobsQuery } from "../api/client";
import type { Job, JobPage } from "../api/types";
import { type Loadable, useResource } from "../api/use-resource";

export interface JobList {
  first: Loadable<JobPage, JobsQuery>;
  rows: Job[];
  /** Undefined once the last page is in. */
  more?: { load(): void; loading: boolean; failed: boolean };
}

interface LaterPages {
  /** The reply that these continue; a new one starts the list afresh. */
  after?: JobPage;
  pages: JobPage[];
  status?: "loading" | "failed";
}

/** The jobs of a query, growing by a page at a time. */
export function useJobList(query: JobsQuery): JobList {
  const first = useResource(api.jobs(query));
  const [stored, setLater] = useState<LaterPages>({ pages: [] });
  if (!first.answer) return { first, rows: [] };

  const { reply, query: asked } = first.answer;
  const later: LaterPages = stored.after === reply ? stored : { after: reply, pages: [] };
  const { next } = later.pages.at(-1) ?? reply;
  const rows = [reply, ...later.pages].flatMap((page) => page.rows);
  if (next === null) return { first, rows };

  const load = () => {
    if (later.status === "loading") return;
    const settle = (result: LaterPages) => setLater((now) => (now.after === reply ? result : now));
    setLater({ ...later, status: "loading" });
    api
      .jobs({ ...asked, after: next, include: undefined })
      .load()
      .then(
        (page) => settle({ after: reply, pages: [...later.pages, page] }),
        () => settle({ ...later, status: "failed" }),
      );
  };
  return {
    first,
    rows,
    more: { load, loading: later.status === "loading", failed: later.status === "failed" },
  };
}
