import type { Prose } from "../api/cluster-types";
import { Card } from "../components/card";
import { useI18n } from "../i18n/context";
import { matchLanguage } from "../i18n/languages";

/** The site's own text: the one place where the pages take HTML, which the server has made safe. */
export function ProseCard({ title, prose }: { title: string; prose: Prose | null }) {
  const { t, language } = useI18n();
  if (!prose) return null;
  const written = matchLanguage([prose.language]);
  const name = written && new Intl.DisplayNames(language, { type: "language" }).of(written);
  return (
    <Card title={title}>
      {written !== language && (
        <p class="q-prose-language">
          {t("prose.untranslated", { language: name ?? prose.language })}
        </p>
      )}
      {/* biome-ignore lint/security/noDangerouslySetInnerHtml: the server renders Markdown with raw HTML and script links left out. */}
      <div class="q-prose" lang={prose.language} dangerouslySetInnerHTML={{ __html: prose.html }} />
    </Card>
  );
}
