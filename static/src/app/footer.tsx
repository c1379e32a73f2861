import { useI18n } from "../i18n/context";
import { useView } from "../state/view";

export function Footer() {
  const { t, format } = useI18n();
  const { data, site } = useView().me;
  return (
    <footer class="q-footer">
      {data.first_day && data.last_day && (
        <span>
          {t("data.covers", { range: format.range({ from: data.first_day, to: data.last_day }) })}
        </span>
      )}
      {data.updated_at && (
        <time dateTime={data.updated_at} title={format.minute(data.updated_at)}>
          {t("data.updated", {
            ago: format.ago((Date.now() - Date.parse(data.updated_at)) / 1000),
          })}
        </time>
      )}
      <span>{t("data.zone", { zone: site.timezone })}</span>
      <span class="q-footer-name">Quipu</span>
    </footer>
  );
}
