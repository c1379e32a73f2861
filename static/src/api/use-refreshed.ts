import { useEffect, useState } from "preact/hooks";
import type { Resource } from "./client";

/** The collector runs this often. */
const INTERVAL_MS = 60_000;

export interface Refreshed<Reply> {
  reply: Reply;
  /** The last attempt failed, so `reply` is older than it says. */
  failed: boolean;
}

/** `first`, then the resource's reply of each minute. A hidden tab asks nothing until it is shown again. */
export function useRefreshed<Reply>(first: Reply, resource: Resource<Reply>): Refreshed<Reply> {
  const [later, setLater] = useState<Refreshed<Reply> & { after: Reply }>();

  // biome-ignore lint/correctness/useExhaustiveDependencies: the address stands for the resource, which is a new object on every render.
  useEffect(() => {
    const life = new AbortController();
    let reply = first;
    let due = false;
    let timer: number;
    const rest = () => {
      timer = setTimeout(() => {
        due = true;
        void refresh();
      }, INTERVAL_MS);
    };
    const refresh = async () => {
      if (!due || document.hidden) return;
      due = false;
      const fresh = await resource.load(life.signal).catch(() => undefined);
      if (life.signal.aborted) return;
      reply = fresh ?? reply;
      setLater({ after: first, reply, failed: !fresh });
      rest();
    };
    rest();
    document.addEventListener("visibilitychange", refresh, { signal: life.signal });
    return () => {
      life.abort();
      clearTimeout(timer);
    };
  }, [first, resource.url]);

  return later?.after === first ? later : { reply: first, failed: false };
}
