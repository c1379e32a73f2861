import { Icon, type IconName } from "./icon";

export type Tone = "good" | "bad" | "warning" | "active" | "neutral";

export function Badge({ tone, icon, text }: { tone: Tone; icon: IconName; text: string }) {
  return (
    <span class="q-badge" data-tone={tone}>
      <Icon name={icon} />
      {text}
    </span>
  );
}
