import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { type I18n, loadI18n } from "../i18n/context";
import { matchLanguage } from "../i18n/languages";
import { usePreference } from "../state/preferences";

/**
 * Loads the catalogue of the user's choice, else of the browser's language, else of the site's.
 * The site's is undefined until it is known; the first two do not wait for it.
 */
export function useLanguage(siteLanguage: string | undefined) {
  const [chosen, choose] = usePreference("language");
  const [i18n, setI18n] = useState<I18n>();
  const [failed, setFailed] = useState(false);
  const language = matchLanguage([
    chosen,
    ...navigator.languages,
    siteLanguage,
    siteLanguage && "en",
  ]);

  useEffect(() => {
    if (!language) return undefined;
    const request = new AbortController();
    loadI18n(language, request.signal).then(setI18n, () => setFailed(!request.signal.aborted));
    return () => request.abort();
  }, [language]);

  useLayoutEffect(() => {
    if (i18n) document.documentElement.lang = i18n.language;
  }, [i18n]);

  return { i18n, failed, choose };
}
