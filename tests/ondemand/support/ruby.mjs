// Reads the app's files with Ruby, as OnDemand does.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { APP } from "./portal.mjs";

const ruby = (...args) => JSON.parse(execFileSync("ruby", ["-Eutf-8", ...args]));

export function readYaml(path) {
  const program = "puts YAML.safe_load(File.read(ARGV[0])).to_json";
  return ruby("-ryaml", "-rjson", "-e", program, join(APP, path));
}

/** For each locale, `{ erb, rails }`. */
export function renderWidget(locales) {
  const views = mkdtempSync(join(tmpdir(), "quipu-views-"));
  try {
    cpSync(join(APP, "widget"), join(views, "widgets"), { recursive: true });
    return ruby(fileURLToPath(new URL("render.rb", import.meta.url)), views, ...locales);
  } finally {
    rmSync(views, { recursive: true });
  }
}
