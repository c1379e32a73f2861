// Runs the real program, each time on a private database in a folder of its own.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { chmod, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const CHECKOUT = fileURLToPath(new URL("../../../", import.meta.url));
const QUIPU = resolve(process.env.QUIPU_BIN ?? join(CHECKOUT, "build/quipu"));

async function makeFolder() {
  const folder = await mkdtemp(join(tmpdir(), "quipu-browser-"));
  // Under root, the database belongs to another account, which has to reach it.
  await chmod(folder, 0o755);
  return folder;
}

/** Resolves once the server has printed its link. */
async function serve(args) {
  const child = spawn(QUIPU, args, { stdio: ["ignore", "pipe", "pipe"] });
  let log = "";
  child.stderr.on("data", (chunk) => {
    log += chunk;
  });
  await once(child, "spawn");
  const exited = once(child, "exit");
  for await (const line of createInterface({ input: child.stdout })) {
    const [link] = /http:\/\/127\.0\.0\.1:\S+/.exec(line) ?? [];
    if (!link) continue;
    const stop = async () => {
      child.kill("SIGTERM");
      await exited;
    };
    return { link, stop };
  }
  throw new Error(`quipu ${args.join(" ")} printed no link:\n${log}`);
}

export async function startDemo({ days, today }) {
  const folder = await makeFolder();
  const options = ["--days", String(days), ...(today ? ["--today", today] : [])];
  const server = await serve([
    "demo",
    "--port",
    "0",
    "--directory",
    join(folder, "demo"),
    ...options,
  ]);
  return {
    link: server.link,
    async stop() {
      await server.stop();
      await rm(folder, { recursive: true });
    },
  };
}

/** A site with no jobs yet. Its link signs in one browser, once, as an admin. */
export async function startSite({ timezone = "UTC", language = "en" } = {}) {
  const folder = await makeFolder();
  const config = join(folder, "quipu.ini");
  const settings = `[site]
name=Test site
timezone=${timezone}
language=${language}
[database]
directory=${join(folder, "database")}
[server]
socket=${join(folder, "api.sock")}
`;
  await writeFile(config, settings);
  const run = (...args) => promisify(execFile)(QUIPU, ["--config", config, ...args]);
  const server = await serve(["--config", config, "serve", "--browser", "--port", "0"]);
  return {
    link: server.link,
    run,
    async importJobs(text) {
      const file = join(folder, "jobs.txt");
      await writeFile(file, text);
      await run("import", "jobs", file);
    },
    async stop() {
      await server.stop();
      await run("db", "stop");
      await rm(folder, { recursive: true });
    },
  };
}
