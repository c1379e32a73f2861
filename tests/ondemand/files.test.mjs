// The files that OnDemand reads. It passes over a key that it does not know without a word.
// The paths are those in github.com/OSC/ondemand, below apps/dashboard.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { importSource, readCatalogue } from "../browser/support/source.mjs";
import { APP } from "./support/portal.mjs";
import { readYaml, renderWidget } from "./support/ruby.mjs";

const languages = Object.keys((await importSource("i18n/languages.ts")).LANGUAGES);

/** app/apps/manifest.rb keeps the keys that it has a method for. */
const MANIFEST_KEYS =
  "name description icon url category subcategory role metadata new_window caption".split(" ");
/** DEFAULT_NAV_CATEGORIES in app/models/user_configuration.rb. */
const MENUS = ["Apps", "Files", "Jobs", "Clusters", "Interactive Apps"];
/** In app/views/widgets. */
const OWN_WIDGETS = ["motd", "pinned_apps", "recently_used_apps"];

it("the manifest has only keys that OnDemand reads, and names a menu that it shows", () => {
  const manifest = readYaml("manifest.yml");
  assert.deepEqual(
    Object.keys(manifest).filter((key) => !MANIFEST_KEYS.includes(key)),
    [],
  );
  assert.equal(manifest.name, "Cluster Usage");
  assert.ok(MENUS.includes(manifest.category));
});

// app/models/user_configuration.rb reads dashboard_layout, and app/helpers/dashboard_helper.rb has its
// shape in default_dashboard_layout and finds the partials in render_widget.
it("the example layout has only keys that OnDemand reads, and widgets that exist", () => {
  const {
    dashboard_layout: { rows, ...inLayout },
    ...inFile
  } = readYaml("widget/layout.yml");
  assert.deepEqual({ ...inFile, ...inLayout }, {});
  for (const { columns, ...inRow } of rows) {
    assert.deepEqual(inRow, {});
    for (const column of columns) assert.deepEqual(Object.keys(column), ["width", "widgets"]);
    assert.equal(
      columns.reduce((sum, { width }) => sum + width, 0),
      12,
    );
  }
  const widgets = rows.flatMap(({ columns }) => columns.flatMap((column) => column.widgets));
  assert.deepEqual(
    widgets.filter((name) => !OWN_WIDGETS.includes(name)),
    ["usage"],
  );
  assert.ok(existsSync(join(APP, "widget/_usage.html.erb")));
});

it("the widget's template renders alike in ERB and in Rails, in the nearest language", () => {
  const nearest = { pt: "pt-BR", pt_BR: "pt-BR", "cs-CZ": "cs", "zh-CN": "en" };
  for (const [locale, { erb, rails }] of Object.entries(
    renderWidget([...languages, ...Object.keys(nearest)]),
  )) {
    const language = nearest[locale] ?? locale;
    assert.equal(rails.trim(), erb.trim());
    assert.ok(erb.includes(`lang="${language}"`), locale);
    assert.ok(erb.includes(`>${readCatalogue(language)["shell.title"]}<`), locale);
  }
});

it("the page for an outage has all its words in each language of the pages", () => {
  const words = JSON.parse(readFileSync(join(APP, "lib/unavailable.json"), "utf8"));
  assert.deepEqual(Object.keys(words), languages);
  for (const language of languages)
    assert.deepEqual(Object.keys(words[language]), Object.keys(words.en));
});

it("the app will not listen without Passenger", () => {
  const { status, stderr } = spawnSync(process.execPath, [join(APP, "app.js")], {
    encoding: "utf8",
  });
  assert.equal(status, 2);
  assert.match(stderr, /quipu serve --browser/);
});
