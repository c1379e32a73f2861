import type english from "../../i18n/en.json";

type CatalogueKey = keyof typeof english;
type Stem<Key> = Key extends `${infer Name}.one` ? Name : never;

/** A message with plural forms is named without its `.one` or `.other`. */
export type PluralKey = Stem<CatalogueKey>;
export type MessageKey = Exclude<CatalogueKey, `${PluralKey}.${Intl.LDMLPluralRule}`>;
export type Catalogue = Record<string, string>;

type Values<Value> = Record<string, Value | string>;

export interface Translator {
  (key: MessageKey, values?: Values<string>): string;
  /** Keeps the values apart from the words, so that they may be elements. */
  parts<Value>(key: MessageKey, values: Values<Value>): (Value | string)[];
  /** Fills `{count}`, rounded to `digits` decimals, into the form that the rounded number takes. */
  plural(key: PluralKey, count: number, digits?: number): string;
}

/** One pass, so that a value which looks like a placeholder stays as it is. */
function fill<Value>(message: string, values: Values<Value>): (Value | string)[] {
  return message
    .split(/\{(\w+)\}/)
    .map((part, index) => (index % 2 === 0 ? part : (values[part] ?? `{${part}}`)));
}

export function createTranslator(language: string, catalogue: Catalogue): Translator {
  const parts = <Value>(key: MessageKey, values: Values<Value>) =>
    fill(catalogue[key] ?? key, values);
  const plural = (key: PluralKey, count: number, digits = 0) => {
    const rounding = { maximumFractionDigits: digits };
    const shown = Number(count.toFixed(digits));
    // CLDR puts Portuguese's zero with one, but people write "0 jobs".
    const form =
      shown === 0 && language.startsWith("pt")
        ? "other"
        : new Intl.PluralRules(language, rounding).select(shown);
    const message = catalogue[`${key}.${form}`] ?? key;
    return fill(message, { count: shown.toLocaleString(language, rounding) }).join("");
  };
  const text = (key: MessageKey, values: Values<string> = {}) => parts(key, values).join("");
  return Object.assign(text, { parts, plural });
}
