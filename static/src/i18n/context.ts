import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { createFormat, type Format } from "./format";
import type { Language } from "./languages";
import { createTranslator, type Translator } from "./translator";

export interface I18n {
  language: Language;
  t: Translator;
  format: Format;
}

export const I18nContext = createContext<I18n | undefined>(undefined);

export function useI18n(): I18n {
  const i18n = useContext(I18nContext);
  if (!i18n) throw new Error("useI18n needs an I18nContext");
  return i18n;
}

export async function loadI18n(language: Language, signal?: AbortSignal): Promise<I18n> {
  const response = await fetch(`i18n/${language}.json`, { signal });
  if (!response.ok) throw new Error(`no catalogue for ${language}: status ${response.status}`);
  const t = createTranslator(language, await response.json());
  return { language, t, format: createFormat(language, t) };
}
