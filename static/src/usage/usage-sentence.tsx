import type { Figures } from "../api/types";
import { Message } from "../components/message";
import { useI18n } from "../i18n/context";
import { hourDigits } from "../i18n/format";
import { completedShare } from "./figures";

/** The answer in words: whose jobs used how much, and how they ended. */
export function UsageSentence({
  total,
  whose,
  group = "",
}: {
  total: Figures;
  whose: "mine" | "group" | "everyone";
  group?: string;
}) {
  const { t, format } = useI18n();
  const cpu = t.plural("used.cpu_hours", total.cpu_hours, hourDigits(total.cpu_hours));
  const gpu = total.gpu_hours
    ? t.plural("used.gpu_hours", total.gpu_hours, hourDigits(total.gpu_hours))
    : "";
  const users = t.plural("used.by_users", total.users);
  const completed = completedShare(total);
  return (
    <p class="q-lead">
      <Message
        id={gpu ? `sentence.${whose}_gpu` : `sentence.${whose}`}
        values={{ cpu, gpu, group, users }}
      />
      {completed !== null && (
        <Message id="sentence.completed" values={{ share: format.percent(completed) }} />
      )}
    </p>
  );
}
