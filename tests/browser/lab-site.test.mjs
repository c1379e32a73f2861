// The pages about Slurm's present state, on the lab cluster's saved output, seen by its admin.
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { launchBrowser, plain, Visitor } from "./support/browser.mjs";
import { assertSound } from "./support/checks.mjs";
import * as lab from "./support/lab.mjs";
import { HAS_COLLECTOR, startSite } from "./support/quipu.mjs";

/** The table that the site which the lab models publishes for its users. */
const PUBLISHED = [
  ["debug-cpu", "30 min", "2", "1 GiB", "2 GiB", "No"],
  ["gui-cpu", "12 h", "8", "1 GiB", "4 GiB", "No"],
  ["short-cpu", "5 days", "64", "1 GiB", "4 GiB", "No"],
  ["long-cpu", "15 days", "32", "1 GiB", "4 GiB", "No"],
  ["debug-gpu-small", "30 min", "2", "1 GiB", "2 GiB", "5 GB"],
  ["gui-gpu-small", "12 h", "8", "1 GiB", "4 GiB", "5 GB"],
  ["short-gpu-small", "5 days", "64", "1 GiB", "8 GiB", "5 GB"],
  ["long-gpu-small", "15 days", "32", "1 GiB", "8 GiB", "5 GB"],
  ["debug-gpu-big", "30 min", "2", "1 GiB", "2 GiB", "40 GB"],
  ["gui-gpu-big", "12 h", "8", "1 GiB", "4 GiB", "40 GB"],
  ["short-gpu-big", "5 days", "64", "1 GiB", "8 GiB", "40 GB"],
  ["long-gpu-big", "15 days", "32", "1 GiB", "8 GiB", "40 GB"],
];

const NOW = "Your jobs now";
const PRIORITY = "How priority works here";

const ACCOUNTING = `JobID|Cluster|User|Partition|State|Submit|Start|End|Elapsed|Timelimit|NCPUS|JobName
90|lab|ana|short-cpu|COMPLETED|2023-03-01T08:00:00|2023-03-01T08:00:00|2023-03-01T09:00:00|01:00:00|02:00:00|1|first
91|lab|ana|short-cpu|RUNNING|2023-03-11T08:00:00|2023-03-11T08:00:00|Unknown|9-00:00:00|02:00:00|1|lost
5|lab|${lab.ME}|short-cpu|PENDING|2023-03-11T09:00:00|Unknown|Unknown|00:00:00|12:00:00|2|align
`;

describe("the lab cluster", () => {
  let browser;
  let site;
  let visitor;
  let page;

  const cardText = async (title) => plain(await visitor.card(title).innerText());
  const everything = () => [
    lab.config(),
    lab.PARTITIONS,
    lab.NODES,
    lab.QOS,
    lab.ASSOCIATIONS,
    lab.MAINTENANCE,
  ];

  before(async () => {
    browser = await launchBrowser();
    site = await startSite();
    visitor = await Visitor.arrive(browser, site.link, {
      permissions: ["clipboard-read", "clipboard-write"],
    });
    page = visitor.page;
  });

  after(async () => {
    await browser?.close();
    await site?.stop();
  });

  describe("before it is read", () => {
    it("Queues and Status say why they are empty, and what to run", async () => {
      await visitor.open("#/queues");
      assert.match(
        await visitor.text("main"),
        /not been read yet.*quipu collect quipu import cluster/,
      );
      await assertSound(visitor);
      await visitor.press("Status");
      assert.match(await visitor.text("main"), /No source has run yet.*quipu collect/);
    });
  });

  describe("as it was two days ago", () => {
    it("warns that the state is old", async () => {
      await site.importCluster(everything(), "--date", lab.hoursFromNow(-48));
      await visitor.open("#/queues");
      assert.match(
        await visitor.text(".q-notice[data-tone=warning]"),
        /This is lab as it was on .*\(2 days ago\)/,
      );
      await assertSound(visitor);
    });
  });

  describe("as it is now", () => {
    before(async () => {
      await site.writeContent("gpu-types.csv", "type,label\n1g.5gb,5 GB\na100,40 GB\n");
      await site.importCluster([...everything(), lab.squeue(lab.QUEUE), lab.PRIORITIES]);
    });

    it("shows the 12 partitions with the site's own values, and no warning", async () => {
      await visitor.open("#/queues");
      const rows = await visitor.rows("Partitions");
      const limits = rows.map(([name, , ...cells]) => [
        name.replace(" Default", ""),
        ...cells.slice(0, 5),
      ]);
      assert.deepEqual(limits.sort(), [...PUBLISHED].sort());
      assert.deepEqual(rows.find(([name]) => name === "long-gpu-big").slice(7, 10), [
        "63 CPUs 0 GPUs",
        "1",
        "1",
      ]);
      assert.equal(await visitor.figure("Free GPUs"), "21");
      assert.equal(await visitor.figure("Jobs pending"), "44");
      assert.deepEqual(await visitor.texts(".q-notice[data-tone=warning]"), []);
      assert.match(
        await visitor.text(".q-notice"),
        /Maintenance from Thu, Jan 14, 2077, 15:15 to .* 23:15.*All partitions/,
      );
    });

    it("gives the table as Markdown for the site's manual", async () => {
      const link = page.getByRole("link", { name: /^Download as Markdown/ });
      assert.match(
        await visitor.download(link),
        /^\| .*long-gpu-big.* \| 15 days \| 32 \|.*40 GB/m,
      );
    });

    it("words a partition's limits and hardware, and copies its header", async () => {
      await visitor.press("long-gpu-big", visitor.card("Partitions"));
      const limits = await cardText("Limits");
      assert.match(limits, /One job may have up to 32 CPUs and 15 days of run time\./);
      assert.match(limits, /Each user may have up to 4 GPUs at once\./);
      assert.match(
        await cardText("What Slurm does without telling you"),
        /more than 8 GiB per CPU, and Slurm adds CPUs/,
      );
      assert.match(
        (await visitor.rows("Hardware"))[0].join("|"),
        /^1 node gpu01\|64\|.*\|5 GPUs \(40 GB\)\|/,
      );

      await visitor.press("Copy");
      await page.getByText("Copied to the clipboard.").waitFor();
      const { header } = await visitor.api("partitions/long-gpu-big");
      assert.match(header, /--partition=long-gpu-big/);
      assert.equal(await page.evaluate(() => navigator.clipboard.readText()), header);
    });

    it("shows the site's prose without its scripts, and says when it is in another language", async () => {
      await site.writeContent(
        "partitions/gui-cpu.cs.md",
        `Jen **krátce**. ${lab.MARKUP} [odkaz](javascript:alert(1))`,
      );
      await visitor.open("#/queues/gui-cpu");
      assert.match(
        await cardText("About this partition"),
        /so it is shown in Czech\. Jen krátce\./,
      );
      assert.deepEqual(await visitor.texts(".q-prose[lang=cs] strong"), ["krátce"]);
      assert.equal(await page.locator("main img, main [href^=javascript]").count(), 0);
      assert.deepEqual(visitor.problems, []);
    });

    it("says so of a partition that does not exist", async () => {
      await visitor.open("#/queues/bigmem");
      assert.equal(await visitor.text("h1"), "There is no such partition");
    });

    it("tells me what blocks my jobs, the hopeless one first, even with no accounting", async () => {
      // The page must say that it is busy while the jobs are on their way.
      const late = (route) => setTimeout(() => route.continue(), 500);
      await page.route(/\/api\/v1\/jobs\?/, late, { times: 1 });
      await visitor.open("#/overview");
      assert.deepEqual(await visitor.texts(".q-now h3"), ["Pending 43", "Running 1"]);
      const [hopeless, blocked] = await visitor.texts(".q-waiting");
      assert.match(hopeless, /^Its dependency can no longer be met Will never start .*scancel/);
      assert.ok(hopeless.includes(lab.MARKUP));
      assert.equal(await page.locator("main img").count(), 0);
      assert.match(blocked, /In use: 4 of your 4 GPUs\. This job asks for 1\./);
      assert.match(await visitor.text(".q-progress"), /^3 h( \d min)? of 12 h$/);
    });

    it("opens the rest of them, and one's priority, by keyboard", async () => {
      await page.getByRole("button", { name: "Show 2 more" }).press("Enter");
      await page.getByRole("button", { name: "Details of job 5" }).press("Space");
      await visitor.settled();
      const now = await cardText(NOW);
      assert.match(
        now,
        /Place 2 of 3 in short-cpu, where an array takes one place\. Slurm’s plan: Tue, Jan 5, 2077, 09:30\./,
      );
      assert.match(now, /sweep 6_\[1-40\] · short-cpu · 40 tasks/);
      assert.doesNotMatch(now, /not-mine|davi/);
      assert.deepEqual(await visitor.texts(".q-factors li"), [
        "Fair share 2,000",
        "Time waited 400",
        "Job size 100",
      ]);
      await assertSound(visitor);
    });

    it("has a page for a job that only the queue knows", async () => {
      await visitor.press(lab.MARKUP);
      assert.equal(await visitor.text("h1"), lab.MARKUP);
      assert.match(await cardText("Why it waits"), /Will never start.*DependencyNeverSatisfied/);
    });

    it("words priority from the weights, and claims nothing else", async () => {
      await visitor.open("#/queues");
      const weighted = await cardText(PRIORITY);
      assert.match(
        weighted,
        /Fair share 60%.*counts half after 7 days.*Time waited 20%.*up to 2 days/,
      );
      assert.match(weighted, /ask for more nodes and CPUs.*\(backfill\)/);

      await site.importCluster([
        lab.config({ PriorityType: "priority/basic", SchedulerType: "sched/builtin" }),
      ]);
      await visitor.open("#/queues");
      const plainOrder = await cardText(PRIORITY);
      assert.match(plainOrder, /in the order in which they were submitted\. There is no backfill/);
      assert.doesNotMatch(plainOrder, /fair share/i);
    });
  });

  describe("with its accounting", () => {
    before(() => site.importJobs(ACCOUNTING));

    it("gives a pending job's reason on its own page, within three calls", async () => {
      await visitor.open("#/jobs/5");
      assert.match(await cardText("Why it waits"), /Behind jobs of higher priority.*Place 2 of 3/);
      assert.equal(visitor.calls.length, 3);
      await assertSound(visitor);
    });

    it("Status shows the gap, prose that has drifted, and a runaway job a click away", async () => {
      await site.writeContent("partitions.md", "Hello.\n\nUse the `bigmem` partition.\n");
      await visitor.open("#/status");
      assert.deepEqual(
        (await visitor.rows("Sources")).map(([source, , state]) => `${source}: ${state}`),
        ["Import of the cluster: Working", "Import of jobs: Working"],
      );
      assert.match(await cardText("Dates covered on lab"), /No jobs: Mar 2 – 10, 2023 \(9 days\)/);
      assert.match(
        await cardText("Problems in site files"),
        /partitions\.md:3 names bigmem, which is not a partition/,
      );
      await assertSound(visitor);

      await visitor.press("1 job");
      await visitor.press("lost");
      assert.equal(await visitor.text(".q-page-title .q-badge"), "End not recorded");
      assert.match(
        await visitor.text(".q-lead"),
        /counts only its limit, 2 h\..*sacctmgr show runawayjobs/,
      );
    });
  });

  describe("as it changes", () => {
    before(() => {
      const changed = lab.PARTITIONS.replace(
        /^(PartitionName=gui-cpu .*MaxTime=)12:00:00/m,
        (_, line) => `${line}06:00:00`,
      )
        .replace(/^(PartitionName=long-cpu .*State=)UP/m, "$1DRAIN")
        .replace("PartitionName=debug-cpu", "PartitionName=<b>new</b>");
      return site.importCluster([changed]);
    });

    it("shows a new limit with its date, and why a partition is closed", async () => {
      await visitor.open("#/queues");
      const rows = await visitor.rows("Partitions");
      assert.deepEqual(rows.find(([name]) => name.startsWith("long-cpu")).slice(0, 2), [
        "long-cpu Draining",
        "No Closed",
      ]);
      await visitor.press("gui-cpu", visitor.card("Partitions"));
      assert.equal(await visitor.figure("Time limit"), "6 h");
      assert.match(await cardText("Changes"), /\d{4} Time limit: from 12 h to 6 h/);
    });

    it("keeps a retired partition's page, and a hostile name as text", async () => {
      await visitor.open("#/queues");
      assert.ok((await visitor.texts(".q-partition-name a")).includes("<b>new</b>"));
      assert.equal(await page.locator("main b").count(), 0);
      await visitor.press("debug-cpu", visitor.card("Retired partitions"));
      assert.match(
        await visitor.text("main"),
        /debug-cpu Retired Slurm no longer has this partition/,
      );
      await assertSound(visitor);
    });

    it("Status gives the error of an import that failed", async () => {
      await assert.rejects(site.importJobs("JobID|User\n1|ana\n"));
      await visitor.open("#/status");
      assert.match(await visitor.text(".q-lead"), /^Failing: Import of jobs/);
      assert.match(await visitor.text(".q-sources samp"), /Submit/);
      await assertSound(visitor);
    });

    it("keeps the last good state under a warning when the collector fails", {
      skip: !HAS_COLLECTOR,
    }, async () => {
      await assert.rejects(site.collect("NoSuchSetting=1\n"));
      await visitor.open("#/queues");
      assert.match((await visitor.texts(".q-notice"))[0], /^The last attempt to read lab failed/);
      assert.equal((await visitor.rows("Partitions")).length, 12);
      await visitor.press("See Status", page.locator(".q-notice").first());
      assert.match(await visitor.text(".q-lead"), /^Failing: Collector/);
    });

    it("tells two clusters apart", async () => {
      await site.importCluster([lab.PARTITIONS.split("\n")[0].concat("\n")], "--cluster", "annex");
      await visitor.open("#/queues");
      assert.equal((await visitor.rows("Partitions of lab")).length, 12);
      await visitor.choose("Cluster", "annex");
      assert.equal(await visitor.card("Partitions of lab").count(), 0);
      await visitor.press("debug-cpu", visitor.card("Partitions of annex"));
      assert.equal(await visitor.figure("Time limit"), "30 min");
    });

    it("refreshes my jobs each minute, and says when it cannot", async () => {
      await page.clock.install();
      await visitor.open(`#/jobs?user=${lab.ME}`);
      await site.importCluster([lab.squeue([])], "--cluster", "lab");
      await page.clock.fastForward("01:00");
      await visitor.card(NOW).getByText("Nothing is running or waiting.").waitFor();

      await site.run("db", "stop");
      await page.clock.fastForward("01:00");
      await visitor.card(NOW).getByText("This could not be refreshed").waitFor();
    });
  });
});
