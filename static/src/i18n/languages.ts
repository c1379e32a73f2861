/** Each language has a catalogue in static/i18n, and is listed under its own name. */
export const LANGUAGES = { en: "English", "pt-BR": "Português", cs: "Čeština" };

export type Language = keyof typeof LANGUAGES;

/** The first of the wanted tags that we have, exactly or in another region. */
export function matchLanguage(wanted: readonly (string | undefined)[]): Language | undefined {
  const ours = Object.keys(LANGUAGES) as Language[];
  const primary = (tag: string) => tag.toLowerCase().split("-")[0];
  for (const tag of wanted) {
    const match =
      ours.find((our) => our === tag) ?? ours.find((our) => primary(our) === primary(tag ?? ""));
    if (match) return match;
  }
  return undefined;
}
