import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { useI18n } from "../i18n/context";

interface PageHeaderProps {
  title: string;
  /** Beside the title. */
  badge?: ComponentChildren;
  /** The controls that apply to the whole page. */
  children?: ComponentChildren;
}

export function PageHeader({ title, badge, children }: PageHeaderProps) {
  const product = useI18n().t("shell.title");

  useLayoutEffect(() => {
    document.title = `${title} · ${product}`;
    return () => {
      document.title = product;
    };
  }, [title, product]);

  return (
    <div class="q-page-head">
      <div class="q-page-title">
        <h1>{title}</h1>
        {badge}
      </div>
      {children && <div class="q-page-controls">{children}</div>}
    </div>
  );
}
