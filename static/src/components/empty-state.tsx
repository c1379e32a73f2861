import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./icon";

interface EmptyStateProps {
  icon?: IconName;
  title: string;
  /** Why there is nothing, and what to do. */
  text: string;
  /** 1 where this is all the page has, 3 inside a card. */
  level?: 1 | 2 | 3;
  children?: ComponentChildren;
}

export function EmptyState({ icon = "inbox", title, text, level = 2, children }: EmptyStateProps) {
  const Title = `h${level}` as const;
  return (
    <div class="q-empty">
      <span class="q-empty-icon">
        <Icon name={icon} />
      </span>
      <Title>{title}</Title>
      <p>{text}</p>
      {children}
    </div>
  );
}
