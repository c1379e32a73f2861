import { useEffect, useState } from "preact/hooks";
import type { Resource } from "./client";

export interface Loadable<Reply, Asked = unknown> {
  /** The last reply stays while the next one loads, so it comes with the query that it answers. */
  answer?: { reply: Reply; query: Asked };
  error?: unknown;
  loading: boolean;
  reload(): void;
}

type Outcome<Reply, Asked> = Pick<Loadable<Reply, Asked>, "answer" | "error"> & { key?: string };

/** Loads a resource, again whenever its address changes, and drops replies that come too late. */
export function useResource<Reply, Asked>(
  resource: Resource<Reply, Asked>,
): Loadable<Reply, Asked> {
  const [attempt, setAttempt] = useState(0);
  const [outcome, setOutcome] = useState<Outcome<Reply, Asked>>({});
  const key = `${attempt} ${resource.url}`;

  // biome-ignore lint/correctness/useExhaustiveDependencies: the key stands for the resource, which is a new object on every render.
  useEffect(() => {
    const request = new AbortController();
    const settle = (result: Outcome<Reply, Asked>) => {
      if (!request.signal.aborted) setOutcome({ ...result, key });
    };
    resource.load(request.signal).then(
      (reply) => settle({ answer: { reply, query: resource.query } }),
      (error) => settle({ error }),
    );
    return () => request.abort();
  }, [key]);

  const loading = outcome.key !== key;
  return {
    answer: outcome.answer,
    error: loading ? undefined : outcome.error,
    loading,
    reload: () => setAttempt((count) => count + 1),
  };
}
