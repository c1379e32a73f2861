import type { Attention } from "../../api/group-types";
import { Badge } from "../../components/badge";
import { Card } from "../../components/card";
import { Folded } from "../../components/folded";
import { Icon } from "../../components/icon";
import { Notice } from "../../components/notice";
import { useI18n } from "../../i18n/context";
import { oversees, useView, type View } from "../../state/view";
import { quotaHref } from "../../storage/storage-address";
import { namedParams } from "../../time/period";
import { jobsHref } from "../../usage/filters";
import { addressee, reason, type Words } from "./attention-words";

/** As many as fit on a laptop's first screen. */
const FEW = 6;
const UNSUCCESSFUL = "FAILED,TIMEOUT,OUT_OF_MEMORY";

const LOOKS = {
  danger: { tone: "bad", icon: "alert" },
  warning: { tone: "warning", icon: "clock" },
  note: { tone: "active", icon: "info" },
} as const;

function evidence(view: View, item: Attention, group: string) {
  const { kind, user, measure } = item;
  const filesystem = item.filesystem ?? undefined;
  const own = user === view.me.user || !oversees(view.me, group);
  const jobs = (changes: Record<string, string | undefined>) => ({
    label: own ? ("attention.own_jobs" as const) : ("attention.jobs" as const),
    href: jobsHref(view, { group: item.group ?? group, user: user ?? undefined }, changes),
  });
  const storage = (href: string) => ({ label: "attention.storage" as const, href });
  switch (kind) {
    case "budget":
    case "fair_share":
      // The heaviest user is that of the last 30 days, whatever the page's period.
      return jobs({
        ...namedParams("30d"),
        sort: measure === "gpu_hours" ? "-gpu_hours" : "-cpu_hours",
      });
    case "idle_cpus":
      return jobs({ sort: "-cpu_hours" });
    case "failures":
      return jobs({ state: UNSUCCESSFUL });
    case "group_quota":
      return storage(quotaHref(view, { filesystem, group: item.group ?? group }));
    default:
      return storage(quotaHref(view, { filesystem, user }, group));
  }
}

/** What a lead skims for is in bold, and a file system is set apart from the words, since it may be named by one. */
function Why({ id, values }: Words) {
  const { t } = useI18n();
  const bold = ["share", "when", "usage"].map((name) => [
    name,
    <strong key={name}>{values[name]}</strong>,
  ]);
  return (
    <>
      {t.parts(id, {
        ...values,
        ...Object.fromEntries(bold),
        filesystem: <code>{values.filesystem}</code>,
      })}
    </>
  );
}

function Item({ item, group }: { item: Attention; group: string }) {
  const i18n = useI18n();
  const { t } = i18n;
  const view = useView();
  const who = addressee(i18n, item, view.me.user);
  const why = reason(i18n, item, group, view.calendar.today);
  const { label, href } = evidence(view, item, group);
  const look = LOOKS[item.severity];
  return (
    <li>
      <span>
        <span class="visually-hidden">{t(`attention.${item.severity}`)}: </span>
        <Badge {...look} text={t(`topic.${item.kind}`)} />
      </span>
      <p>
        {t.parts(who.id, {
          ...who.values,
          name: <strong>{who.values.name}</strong>,
          why: <Why {...why} />,
        })}
      </p>
      <a href={href}>
        {t(label)}
        <Icon name="right" />
      </a>
    </li>
  );
}

export function AttentionCard({ items, group }: { items: Attention[]; group: string }) {
  const { t } = useI18n();
  if (items.length === 0)
    return (
      <Notice tone="good" icon="check">
        {t("attention.none")}
      </Notice>
    );
  return (
    <Card title={t("attention.title")} definition={t("definition.attention")}>
      <Folded items={items} few={FEW}>
        {(shown) => (
          <ul class="q-attention">
            {shown.map((item) => (
              <Item key={JSON.stringify(item)} item={item} group={group} />
            ))}
          </ul>
        )}
      </Folded>
    </Card>
  );
}
