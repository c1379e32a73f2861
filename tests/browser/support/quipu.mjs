// Runs the real program, each time on a private database in a folder of its own.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { chmod, mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const CHECKOUT = fileURLToPath(new URL("../../../", import.meta.url));
const QUIPU = resolve(process.env.QUIPU_BIN ?? join(CHECKOUT, "build/quipu"));
/** It is built only where Slurm's headers are installed. */
export const HAS_COLLECTOR = existsSync(`${QUIPU}-collect`);

export async function makeFolder() {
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
      child.kill("SIGCONT");
      await exited;
    };
    return { link, stop, signal: (name) => child.kill(name) };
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

/**
 * A site with no jobs yet. Its link signs in one browser, once, as an admin.
 * `more` is added to its settings.
 */
export async function startSite({ timezone = "UTC", language = "en", more = "" } = {}) {
  const folder = await makeFolder();
  const config = join(folder, "quipu.ini");
  const settings = `[site]
name=Test site
timezone=${timezone}
language=${language}
content=${join(folder, "content")}
[database]
directory=${join(folder, "database")}
[server]
socket=${join(folder, "api.sock")}
`;
  await mkdir(join(folder, "content"));
  const write = async (name, text) => {
    const file = join(folder, name);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, text);
    return file;
  };
  const run = (...args) => promisify(execFile)(QUIPU, ["--config", config, ...args]);
  const start = async (added) => {
    await writeFile(config, settings + added);
    return serve(["--config", config, "serve", "--browser", "--port", "0"]);
  };
  let server = await start(more);
  return {
    link: server.link,
    socket: join(folder, "api.sock"),
    run,
    write,
    stopService: () => server.stop(),
    signalService: (name) => server.signal(name),
    async restartService(added = more) {
      await server.stop();
      server = await start(added);
    },
    async importJobs(text) {
      await run("import", "jobs", await write("jobs.txt", text));
    },
    async importStorage(text) {
      await run("import", "storage", await write("storage.csv", text));
    },
    async importPeople(text) {
      await run("import", "people", await write("people.csv", text));
    },
    /** Each text is the saved output of one of Slurm's commands. */
    async importCluster(texts, ...options) {
      const files = await Promise.all(
        texts.map((text, index) => write(`saved/${index}.txt`, text)),
      );
      await run("import", "cluster", ...options, ...files);
    },
    /** Runs the collector with this text as its slurm.conf. */
    async collect(slurmConf) {
      const env = { ...process.env, SLURM_CONF: await write("slurm.conf", slurmConf) };
      await promisify(execFile)(QUIPU, ["--config", config, "collect"], { env });
    },
    writeContent: (name, text) => write(`content/${name}`, text),
    async stop() {
      await server.stop();
      await run("db", "stop");
      await rm(folder, { recursive: true });
    },
  };
}
