// The replies that the app writes itself.
"use strict";

const http = require("http");

/** @param {string} text */
function escapeHtml(text) {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/**
 * @param {http.ServerResponse} response
 * @param {number} status
 * @param {{ type: string, body: string, allowed?: string[] }} content
 *   `allowed` adds directives to a Content Security Policy that allows nothing.
 */
function send(response, status, { type, body, allowed = [] }) {
  const policy = ["default-src 'none'", "base-uri 'none'", "frame-ancestors 'self'", ...allowed];
  response.writeHead(status, {
    "cache-control": "no-store",
    "content-length": Buffer.byteLength(body),
    "content-security-policy": policy.join("; "),
    "content-type": type,
    "x-content-type-options": "nosniff",
  });
  response.end(body);
}

/**
 * An RFC 9457 problem document, as the service writes them.
 * @param {http.ServerResponse} response
 * @param {number} status
 * @param {string} detail
 */
function sendProblem(response, status, detail) {
  const title = http.STATUS_CODES[status] ?? "";
  const type = `urn:quipu:problem:${title.toLowerCase().replace(/ /g, "-")}`;
  const body = `${JSON.stringify({ type, title, status, detail })}\n`;
  send(response, status, { type: "application/problem+json", body });
}

module.exports = { escapeHtml, send, sendProblem };
