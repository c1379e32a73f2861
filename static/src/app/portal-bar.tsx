import { Icon } from "../components/icon";
import { useI18n } from "../i18n/context";

/** Leads back to OnDemand, whose app puts the portal's title in the page. Elsewhere there is no bar. */
export function PortalBar() {
  const { t } = useI18n();
  const portal = document.querySelector<HTMLMetaElement>('meta[name="portal"]')?.content;
  if (!portal) return null;
  return (
    <div class="q-portal">
      <div class="q-portal-inner">
        <a href="/">
          <Icon name="left" />
          <span>{t("shell.back_to", { portal })}</span>
        </a>
      </div>
    </div>
  );
}
