import type { ComponentChildren } from "preact";
import type { Tone } from "./badge";
import { Icon, type IconName } from "./icon";

interface NoticeProps {
  tone?: Tone;
  icon: IconName;
  children: ComponentChildren;
}

/** What must be known before the figures below it are trusted or acted on. */
export function Notice({ tone = "active", icon, children }: NoticeProps) {
  return (
    <p class="q-notice" data-tone={tone}>
      <Icon name={icon} />
      <span>{children}</span>
    </p>
  );
}
