import type { Quota } from "../api/storage-types";
import { Message } from "../components/message";
import { useI18n } from "../i18n/context";
import { useView } from "../state/view";
import { amountWords } from "./amounts";
import { byUrgency, fillsSoon, isExceeded, isFilesystem, limitOf, outlookAt } from "./fill";
import { ownerName } from "./fill-words";

function Standing({ quota }: { quota: Quota }) {
  const i18n = useI18n();
  const { me } = useView();
  const { filesystem, user, group, measure, used, share } = quota;
  const owner = user === me.user ? "mine" : group && !user ? "group" : "owner";
  const whose = isFilesystem(quota) ? "filesystem" : owner;
  const values = {
    filesystem,
    name: ownerName(i18n.t, quota),
    share: i18n.format.percent(share),
    amount: amountWords(i18n, measure, share === null ? used : limitOf(quota)),
  };
  return <Message id={share === null ? `holds.${whose}` : `stands.${whose}`} values={values} />;
}

function Prospect({ quota }: { quota: Quota }) {
  const { format } = useI18n();
  const { today } = useView().calendar;
  const { state, grace_until, full_on, forecast } = quota;
  if (state === "blocked") return <Message id="prospect.blocked" />;
  if (state === "over")
    return (
      <Message
        id={grace_until ? "prospect.grace" : "prospect.over"}
        values={{ time: format.minute(grace_until) }}
      />
    );
  if (full_on) return <Message id="prospect.full" values={{ when: format.when(full_on, today) }} />;
  return outlookAt(forecast, 1)?.state === "distant" ? <Message id="prospect.distant" /> : null;
}

/** The answer in words: the most urgent, and the next to fill if the first is already over. */
export function FillSentence({ quotas }: { quotas: readonly Quota[] }) {
  const { today } = useView().calendar;
  const sorted = byUrgency(quotas, today);
  const [first] = sorted;
  const next = first && isExceeded(first) && sorted.find((quota) => fillsSoon(quota, today));
  const sentence = (quota: Quota) => (
    <p class="q-lead">
      <Standing quota={quota} />
      <Prospect quota={quota} />
    </p>
  );
  return (
    <div>
      {first && sentence(first)}
      {next && sentence(next)}
    </div>
  );
}
