// Passenger runs this as the signed-in user, so the kernel tells Quipu's service who is asking.
// OnDemand 3.0 runs it on Node 14, whose early releases cannot require "node:http".
"use strict";

const http = require("http");
const { createRelay } = require("./lib/relay");

// Passenger's socket for this process takes its mode from the umask, and whoever can connect to it
// is served as this user.
process.umask(0o077);

const { QUIPU_SOCKET, PASSENGER_BASE_URI, ONDEMAND_PORTAL, ONDEMAND_TITLE, OOD_DASHBOARD_TITLE } =
  process.env;

if (!("PhusionPassenger" in global)) {
  console.error("This app is for Passenger to start. Elsewhere, use quipu serve --browser.");
  process.exit(2);
}

const relay = createRelay({
  socket: QUIPU_SOCKET || "/run/quipu/api.sock",
  base: (PASSENGER_BASE_URI || "").replace(/\/+$/, ""),
  // ONDEMAND_PORTAL is a name for folders, and no address. It is always set under OnDemand.
  portal: OOD_DASHBOARD_TITLE || ONDEMAND_TITLE || (ONDEMAND_PORTAL ? "Open OnDemand" : undefined),
});

http.createServer(relay).listen("passenger");
