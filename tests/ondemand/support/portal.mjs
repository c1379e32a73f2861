// What OnDemand would set up: the app installed for everyone, and a web server for each user.
import { copyFile, cp, mkdir, rm, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { launchBrowser, Visitor } from "../../browser/support/browser.mjs";
import * as lab from "../../browser/support/lab.mjs";
import { CHECKOUT, makeFolder, startSite } from "../../browser/support/quipu.mjs";
import { ANA, BO, runAs } from "./accounts.mjs";
import { startPassenger } from "./passenger.mjs";

export const APP = join(CHECKOUT, "ood-app");
export const BASE = "/pun/sys/usage";
/** The same app with nothing of OnDemand's in its environment. */
export const BRANDED_BASE = "/pun/sys/branded";
export const PLAIN_BASE = "/tools/hpc-use";
export const TITLE = `Čerych "HPC" <b>$&</b> Portal`;

export const TODAY = new Date().toISOString().slice(0, 10);

const finished = (id, user, name, cpus, gpus) =>
  `${id}|lab|${user}|bio|short-cpu|COMPLETED|${TODAY}T00:00:00|${TODAY}T00:00:00|${TODAY}T02:30:00|` +
  `02:30:00|${cpus}|cpu=${cpus},node=1,gres/gpu=${gpus}|${name}\n`;

/** Ana has 1,250 CPU hours and 7.5 GPU hours, and Bo 20 and none. */
const HISTORY = [
  "JobID|Cluster|User|Account|Partition|State|Submit|Start|End|Elapsed|NCPUS|AllocTRES|JobName\n",
  finished(101, ANA, "anas-alignment", 496, 3),
  finished(102, ANA, lab.MARKUP, 4, 0),
  finished(201, BO, "bos-simulation", 8, 0),
].join("");

const RUNNING = { STATE: "RUNNING", REASON: "None", START_TIME: lab.hoursFromNow(-1) };

export const QUEUE = lab.squeue([
  { JOBID: 301, USER: ANA, NAME: "anas-training", ...RUNNING },
  { JOBID: "302_[1-40]", USER: ANA, NAME: "anas-sweep" },
  { JOBID: 401, USER: BO, NAME: "bos-next" },
]);

/** $QUIPU_APP_NODE, else this one. A copy of it, if it is in somebody's home. */
async function nodeForEveryone(folder) {
  const node = process.env.QUIPU_APP_NODE ?? process.execPath;
  const copy = join(folder, "node");
  return runAs(ANA, "test", "-x", node).then(
    () => node,
    () => copyFile(node, copy).then(() => copy),
  );
}

export async function importJobsAndQueue({ site }) {
  await site.importJobs(HISTORY);
  await site.importCluster([QUEUE], "--cluster", "lab");
}

/** The site has no data yet. `more` is added to the site's settings. */
export async function startPortal({ users, more }) {
  // What the tests write is for other accounts to read.
  process.umask(0o022);
  const undo = [];
  const stop = async () => {
    while (undo.length > 0) await undo.pop()();
  };
  const kept = (started) => {
    undo.push(started.stop);
    return started;
  };
  try {
    const folder = await makeFolder();
    undo.push(() => rm(folder, { recursive: true, force: true, maxRetries: 10 }));
    const site = kept(await startSite({ more }));

    const root = join(folder, "usage");
    // A link, as the package makes it.
    await cp(APP, join(folder, "ood-app"), { recursive: true });
    await symlink("ood-app", root);
    const documents = join(folder, "www");
    await mkdir(documents);
    await writeFile(join(documents, "index.html"), "<!doctype html><title>The portal</title>");
    const env = { QUIPU_SOCKET: site.socket };
    const apps = [
      { base: BASE, root, env: { ...env, ONDEMAND_PORTAL: "ondemand", ONDEMAND_TITLE: TITLE } },
      { base: PLAIN_BASE, root, env },
      {
        base: BRANDED_BASE,
        root,
        env: { ...env, ONDEMAND_TITLE: TITLE, OOD_DASHBOARD_TITLE: "Branded" },
      },
    ];
    const node = await nodeForEveryone(folder);
    const servers = {};
    for (const user of users) {
      servers[user] = kept(await startPassenger({ user, folder, documents, node, apps }));
    }

    const browser = await launchBrowser();
    undo.push(() => browser.close());
    /** A browser of `user`'s, with nothing loaded yet. */
    const signIn = async (user, { width = 1280, ...options } = {}) => {
      const context = await browser.newContext({
        baseURL: servers[user].origin,
        viewport: { width, height: 800 },
        locale: "en-US",
        ...options,
      });
      const visitor = new Visitor(await context.newPage());
      visitor.base = `${servers[user].origin}${BASE}/`;
      return visitor;
    };
    return { site, servers, documents, signIn, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
