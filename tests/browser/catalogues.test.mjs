import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { importSource, readCatalogue } from "./support/source.mjs";

const { LANGUAGES } = await importSource("i18n/languages.ts");

const english = readCatalogue("en");
const plurals = Object.keys(english)
  .filter((key) => key.endsWith(".one"))
  .map((key) => key.slice(0, -".one".length));
const pluralOf = (key) => plurals.find((stem) => key.slice(0, key.lastIndexOf(".")) === stem);
const placeholders = (message) => [...new Set(message.match(/\{\w+\}/g))].sort();

for (const language of Object.keys(LANGUAGES)) {
  describe(`the catalogue of ${language}`, () => {
    const catalogue = readCatalogue(language);

    it("has every message, in each plural form of its language, and no other", () => {
      const forms = new Intl.PluralRules(language).resolvedOptions().pluralCategories;
      const expected = [
        ...Object.keys(english).filter((key) => !pluralOf(key)),
        ...plurals.flatMap((stem) => forms.map((form) => `${stem}.${form}`)),
      ];
      assert.deepEqual(Object.keys(catalogue).sort(), expected.sort());
    });

    it("has words for each, with the placeholders of the English", () => {
      for (const [key, message] of Object.entries(catalogue)) {
        const original = english[pluralOf(key) ? `${pluralOf(key)}.other` : key];
        assert.match(message, /\S/, key);
        assert.deepEqual(placeholders(message), placeholders(original), key);
      }
    });
  });
}
