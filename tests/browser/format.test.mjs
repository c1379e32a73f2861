import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { importSource, readCatalogue } from "./support/source.mjs";

const { createFormat } = await importSource("i18n/format.ts");
const { createTranslator } = await importSource("i18n/translator.ts");
const { matchLanguage } = await importSource("i18n/languages.ts");

const translator = (language) => createTranslator(language, readCatalogue(language));
const plain = (text) => text.replace(/\s/g, " ");

describe("figures read as people say them", () => {
  for (const [language, kind, value, expected] of [
    ["en", "hours", 11767.9883, "11,768"],
    ["pt-BR", "hours", 11767.9883, "11.768"],
    ["cs", "hours", 11767.9883, "11 768"],
    ["en", "hours", 12345678, "12,345,678"],
    ["en", "hours", 12.34, "12.3"],
    ["cs", "hours", 0.256, "0,26"],
    ["en", "hours", 0.001, "<0.01"],
    ["en", "hours", 0, "0"],
    ["en", "hours", null, "–"],
    ["en", "percent", 0.5, "50%"],
    ["cs", "percent", 0.5, "50 %"],
    ["en", "percent", 0.001, "<1%"],
    ["en", "percent", 0.999, ">99%"],
    ["en", "percent", 1, "100%"],
    ["en", "percent", 1.07, "107%"],
    ["en", "percent", null, "–"],
    ["en", "duration", 0, "0 s"],
    ["en", "duration", 125, "2 min 5 s"],
    ["en", "duration", 754, "13 min"],
    ["en", "duration", 3599, "1 h"],
    ["en", "duration", 12000, "3 h 20 min"],
    ["en", "duration", 86399, "1 day"],
    ["en", "duration", 187200, "2 days 4 h"],
    ["cs", "duration", 187200, "2 dny 4 h"],
    ["cs", "duration", 5 * 86400, "5 dní"],
    ["en", "duration", null, "–"],
    ["en", "memory", 512, "512 MiB"],
    ["pt-BR", "memory", 1536, "1,5 GiB"],
    ["en", "memory", 2 * 1024 ** 2, "2 TiB"],
    ["en", "bytes", 0, "0 B"],
    ["en", "bytes", 2 ** 40, "1.1 TB"],
    ["en", "bytes", 999.7e9, "1 TB"],
    ["cs", "bytes", -1.25e15, "-1,25 PB"],
    ["en", "bytes", null, "–"],
    ["en", "many", 107_000, "107,000"],
    ["pt-BR", "many", 12_345_678, "12,3 mi"],
    ["en", "day", "2023-10-27", "Oct 27, 2023"],
    ["pt-BR", "month", "2023-10-01", "outubro de 2023"],
    ["en", "second", "2023-10-27T00:05:09+14:00", "Oct 27, 2023, 00:05:09"],
    ["en", "ago", 3 * 86400, "3 days ago"],
    ["en", "ago", -5, "1 minute ago"],
  ]) {
    it(`${language}: ${kind} of ${value} is ${expected}`, () => {
      assert.equal(plain(createFormat(language, translator(language))[kind](value)), expected);
    });
  }
});

describe("a forecast is as exact as its distance allows", () => {
  for (const [language, day, expected] of [
    ["en", "2023-12-20", "around Dec 20, 2023"],
    ["en", "2024-01-01", "any day now"],
    ["en", "2024-02-20", "in about 7 weeks"],
    ["cs", "2024-01-22", "asi za 3 týdny"],
    ["pt-BR", "2025-07-23", "em cerca de 19 meses"],
    ["cs", "2029-01-01", "asi za 5 let"],
    ["cs", "2029-09-13", "asi za 5,7 roku"],
  ]) {
    it(`${language}: on 1 January 2024, ${day} is ${expected}`, () => {
      const format = createFormat(language, translator(language));
      assert.equal(plain(format.when(day, "2024-01-01")), expected);
    });
  }
});

describe("messages", () => {
  for (const [language, count, digits, expected] of [
    ["en", 1, 0, "1 CPU hour"],
    ["en", 1.04, 1, "1 CPU hour"],
    ["en", 1.5, 1, "1.5 CPU hours"],
    ["cs", 1, 0, "1 CPU hodinu"],
    ["cs", 3, 0, "3 CPU hodiny"],
    ["cs", 4.96, 1, "5 CPU hodin"],
    ["cs", 7.5, 1, "7,5 CPU hodiny"],
    ["pt-BR", 0, 0, "0 horas de CPU"],
    ["pt-BR", 2, 0, "2 horas de CPU"],
    ["pt-BR", 1e6, 0, "1.000.000 de horas de CPU"],
  ]) {
    it(`${language}: the plural follows the number as shown, in ${expected}`, () => {
      assert.equal(plain(translator(language).plural("used.cpu_hours", count, digits)), expected);
    });
  }

  it("leaves a value that looks like a placeholder as it is", () => {
    assert.equal(
      translator("en")("jobs.completed_of", { completed: "{tasks} $&", tasks: "9" }),
      "{tasks} $& of 9 completed",
    );
  });

  it("come in the first wanted language that we have, of any region", () => {
    assert.equal(matchLanguage([undefined, "de", "pt-PT", "en"]), "pt-BR");
    assert.equal(matchLanguage(["CS-cz"]), "cs");
    assert.equal(matchLanguage(["de", "../secret"]), undefined);
  });
});
