// The page for when the service is down. Nothing can be fetched then, so it has its own words and style.
"use strict";

const { createHash } = require("crypto");
const { escapeHtml, send } = require("./replies");
const WORDS = require("./unavailable.json");

/**
 * @typedef {keyof typeof WORDS} Language
 * @typedef {{ status: number, detail: string, portal: string | undefined }} Outage
 */

const LANGUAGES = /** @type {Language[]} */ (Object.keys(WORDS));

const STYLE = `
:root { color-scheme: light dark; background: Canvas; font: 1rem/1.5 system-ui, sans-serif; }
body { margin: 0; border-top: 0.5rem solid #16283c; }
main { max-width: 36rem; margin: 14vh auto 2rem; padding: 0 1.25rem; overflow-wrap: break-word; }
h1 { font-size: 1.5rem; line-height: 1.25; }
.actions { display: flex; flex-wrap: wrap; align-items: center; gap: 1rem 1.5rem; margin: 1.75rem 0; }
button { padding: 0.5rem 1rem; border: 0; border-radius: 8px; background: #0a5f9e; color: #fff; font: inherit; }
button, summary { cursor: pointer; }
a { max-width: 100%; }
details { font-size: 0.875rem; }
`;

// A link would lose the fragment, which names the page. The choices are those made in the pages.
const SCRIPT = `
for (const button of document.querySelectorAll("button")) button.onclick = () => location.reload();
const root = document.documentElement;
const versions = [...document.querySelectorAll("main")];
const chosen = versions.find(({ lang }) => lang === localStorage.getItem("quipu.language"));
if (chosen) {
  for (const version of versions) version.hidden = version !== chosen;
  root.lang = chosen.lang;
  document.title = chosen.querySelector("h1").textContent;
}
root.style.colorScheme = localStorage.getItem("quipu.theme") || "";
`;

/** @param {string} source */
function digest(source) {
  return `'sha256-${createHash("sha256").update(source).digest("base64")}'`;
}

const ALLOWED = [`style-src ${digest(STYLE)}`, `script-src ${digest(SCRIPT)}`, "img-src data:"];

/**
 * Browsers list the languages in the order of preference.
 * @param {string} acceptLanguage
 * @returns {Language}
 */
function chooseLanguage(acceptLanguage) {
  const primary = (/** @type {string} */ tag) => tag.trim().toLowerCase().split(/[-;]/)[0];
  const matches = acceptLanguage
    .split(",")
    .map((wanted) => LANGUAGES.find((ours) => primary(ours) === primary(wanted)));
  return matches.find(Boolean) ?? "en";
}

/**
 * @param {Language} language
 * @param {boolean} shown
 * @param {Outage} outage
 */
function renderVersion(language, shown, { detail, portal }) {
  const words = WORDS[language];
  const back = portal
    ? `<a href="/">${escapeHtml(words.back.replace("{portal}", () => portal))}</a>`
    : "";
  return `<main lang="${language}"${shown ? "" : " hidden"}>
<h1>${words.title}</h1>
<p>${words.text}</p>
<p>${words.advice}</p>
<p class="actions"><button type="button">${words.retry}</button>${back}</p>
<details>
<summary>${words.admins}</summary>
<p><samp lang="en">${escapeHtml(detail)}</samp></p>
<p>${words.commands} <code>systemctl status quipu</code>, <code>sudo quipu doctor</code></p>
</details>
</main>`;
}

/**
 * @param {import("http").IncomingMessage} request
 * @param {import("http").ServerResponse} response
 * @param {Outage} outage
 */
function sendUnavailablePage(request, response, outage) {
  const language = chooseLanguage(request.headers["accept-language"] ?? "");
  const body = `<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${WORDS[language].title}</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
</head>
<body>
${LANGUAGES.map((each) => renderVersion(each, each === language, outage)).join("\n")}
<script>${SCRIPT}</script>
</body>
</html>
`;
  send(response, outage.status, { type: "text/html; charset=utf-8", body, allowed: ALLOWED });
}

module.exports = { sendUnavailablePage };
