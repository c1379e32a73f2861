// Gathers the licences of the libraries that the front end is bundled from: node cmake/licences.mjs FILE
import { readdirSync, readFileSync, writeFileSync } from "node:fs";

const root = new URL("../", import.meta.url);
const read = (path) => readFileSync(new URL(path, root), "utf8");

function notice([folder, { version }]) {
  const file = readdirSync(new URL(folder, root)).find((name) => /^licen[cs]e/i.test(name));
  if (!file) throw new Error(`${folder} has no licence file`);
  const title = `${folder.split("node_modules/").pop()} ${version}`;
  return `${title}\n${"=".repeat(title.length)}\n\n${read(`${folder}/${file}`).trim()}\n`;
}

// esbuild makes the bundle, and is no part of it.
const libraries = Object.entries(JSON.parse(read("package-lock.json")).packages).filter(
  ([folder, { dev }]) => folder && !dev && !/\/@?esbuild\b/.test(folder),
);
writeFileSync(process.argv[2], libraries.map(notice).join("\n"));
