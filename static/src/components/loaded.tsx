import type { ComponentChildren } from "preact";
import type { Loadable } from "../api/use-resource";
import { useI18n } from "../i18n/context";
import { ErrorState } from "./error-state";

type Shape = "page" | "figures" | "table";

export function Skeleton({ shape = "page" }: { shape?: Shape }) {
  const { t } = useI18n();
  return (
    <div class="q-skeleton" data-shape={shape} role="status" aria-busy="true">
      <span class="visually-hidden">{t("shell.loading")}</span>
      <div />
      <div />
      <div />
    </div>
  );
}

/** For a card that may turn out to have nothing to show: the page is still busy, but keeps no room for it. */
export function Awaited() {
  return <div aria-busy="true" hidden />;
}

interface LoadedProps<Reply, Asked> {
  from: Loadable<Reply, Asked>;
  shape?: Shape;
  /** There is no page title above this. */
  wholePage?: boolean;
  children(reply: Reply, query: Asked): ComponentChildren;
}

/** A reply, its error, or its outline. An old reply stays, dimmed, so that the page does not jump. */
export function Loaded<Reply, Asked>({
  from,
  shape,
  wholePage,
  children,
}: LoadedProps<Reply, Asked>) {
  if (from.error)
    return <ErrorState error={from.error} onRetry={from.reload} wholePage={wholePage} />;
  if (!from.answer) return <Skeleton shape={shape} />;
  return (
    <div class="q-loaded" aria-busy={from.loading}>
      {children(from.answer.reply, from.answer.query)}
    </div>
  );
}
