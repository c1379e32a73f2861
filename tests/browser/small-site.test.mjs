// A site from before its first import to the loss of its database, seen by its admin.
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { launchBrowser, Visitor } from "./support/browser.mjs";
import { assertAccessible, assertSound, drawnShare } from "./support/checks.mjs";
import { startSite } from "./support/quipu.mjs";
import { HOSTILE_NAMES, SMALL_HISTORY } from "./support/small-history.mjs";

const JOB_LIST = "Jobs in this period";

describe("a small site", () => {
  let browser;
  let site;
  let visitor;
  let page;

  const texts = (selector) => visitor.texts(selector);

  before(async () => {
    browser = await launchBrowser();
    site = await startSite({ timezone: "Europe/Prague", language: "cs" });
    // A language that we lack, and a zone far from the site's.
    visitor = await Visitor.arrive(browser, site.link, {
      locale: "ja",
      timezoneId: "America/Sao_Paulo",
    });
    page = visitor.page;
  });

  after(async () => {
    await browser?.close();
    await site?.stop();
  });

  describe("before any import", () => {
    it("speaks the site's language to a browser whose own we lack", async () => {
      assert.equal(await visitor.text("h1"), "Celý cluster");
      await visitor.press("Jazyk: CS");
      await visitor.press("English");
      await page.getByRole("heading", { name: "The whole cluster" }).waitFor();
    });

    for (const hash of ["#/overview", "#/jobs", "#/cluster"]) {
      it(`${hash} says why it is empty, and what to run`, async () => {
        await visitor.open(hash);
        assert.match(
          await visitor.text("main"),
          /No jobs have been imported yet.*quipu import jobs/,
        );
        assert.doesNotMatch(await visitor.text("header"), /invented|Look as/);
        await assertSound(visitor);
      });
    }

    it("shows its own guide in the language that it has, and runs nothing in it", async () => {
      const text = [
        "# Naše <img src=x onerror=alert(1)>",
        "<script>alert(1)</script>",
        "- [ ] [odkaz](javascript:alert(1)) <b onclick=alert(1)>tučně</b>",
        "```\n</code><script>alert(1)</script>\n```",
      ];
      await site.writeContent("guides/own.md", text.join("\n\n"));
      await visitor.open("#/guides/own");
      assert.match(await visitor.text("main"), /Naše This text is not available in English.*Czech/);
      assert.equal(await page.locator("main :is(script, img, b), article a").count(), 0);
      assert.equal(await visitor.text("article pre"), "</code><script>alert(1)</script>");
      await page.getByText("odkaz").click();
      assert.equal(await visitor.text(".q-ticks [role=status]"), "1 of 1 done");
      await assertSound(visitor);
    });
  });

  describe("with its jobs", () => {
    before(() => site.importJobs(SMALL_HISTORY));

    it("opens on Cluster, at the last days that have data, and says how old they are", async () => {
      await visitor.open("");
      // Four CPUs each: one run of two hours, and eighteen of one.
      assert.equal(await visitor.figure("CPU hours"), "80");
      assert.equal(await visitor.figure("Active users"), "2");
      assert.match(
        await visitor.text(".q-notice"),
        /The data ends on Mar 10, 2023 \(\d+ years ago\)/,
      );
      assert.match(await visitor.text(".q-caption"), /does not go back far enough/);
      await assertSound(visitor);
    });

    it("keeps others' jobs out of the admin's own Overview", async () => {
      await visitor.open("#/overview");
      assert.equal(await visitor.text("h2"), "You have no jobs yet");
    });

    it("offers all time for a period with no jobs", async () => {
      await visitor.open("#/cluster?period=2022");
      await visitor.press("Show all time");
      assert.equal(await visitor.figure("CPU hours"), "80");
    });

    it("shows a job's state in words, its timeline in the site's zone, and asked against used", async () => {
      await visitor.open("#/jobs/100");
      assert.match(
        await visitor.text(".q-lead"),
        /needed more memory than it had, and was stopped after 2 h/,
      );
      assert.deepEqual(await texts(".q-timeline li"), [
        "Submitted Mar 10, 2023, 08:00:00 20 min on hold or behind a dependency",
        "Eligible Mar 10, 2023, 08:20:00 40 min in the queue",
        "Started Mar 10, 2023, 09:00:00 2 h running",
        "Ended Mar 10, 2023, 11:00:00",
      ]);
      assert.deepEqual(await texts(".q-comparisons li"), [
        "Time 25% Ran for 2 h of the 8 h asked for.",
        "CPU 75% CPUs busy on average: 3 of 4. It may have been more: accounting can miss what a killed step used.",
        "Memory It ran out of its 8 GiB. The readings missed that peak: its largest task was seen at 4 GiB.",
      ]);
    });

    it("shows both runs of a requeued job, and unknown as unknown", async () => {
      await visitor.open("#/jobs/300");
      assert.deepEqual(
        (await visitor.rows("All runs")).map(([, state]) => state),
        ["Requeued", "Completed"],
      );
      assert.equal(await visitor.figure("CPU hours"), "8");
      assert.equal(await visitor.figure("CPU efficiency"), "Unknown");
      await assertSound(visitor);
    });

    it("says of a job that never started that it used nothing", async () => {
      await visitor.open("#/jobs/400");
      assert.match(await visitor.text(".q-lead"), /cancelled before it started/);
      assert.equal((await texts(".q-timeline li")).at(-1), "Left the queue Mar 10, 2023, 10:00:00");
    });

    it("lists an array as one row that opens into its tasks", async () => {
      await visitor.open("#/jobs?name=sweep");
      const rows = await visitor.rows(JOB_LIST);
      assert.deepEqual(
        rows.map((row) => row.slice(0, 3)),
        [["sweep 200 12 tasks", "ana", "9 of 12 completed"]],
      );
      await visitor.press("12 tasks");
      await assertSound(visitor);
      await visitor.press("Show more tasks");
      assert.deepEqual(
        await texts(".q-nested th"),
        Array.from({ length: 12 }, (_, task) => `200_${task}`),
      );
      await visitor.press("200_11");
      assert.match(await visitor.text(".q-lead"), /Its exit code was 2\./);
      await visitor.open("#/jobs/200");
      assert.equal(
        await visitor.text(".q-lead"),
        "This is an array of 12 tasks, of which 9 completed. Tasks stopped at the time limit: 1. Ask for more with --time.",
      );
    });

    it("finds a job by part of its name, or by its id in any period", async () => {
      await visitor.open("#/jobs");
      await page.getByLabel("Job name").pressSequentially("ssemb");
      await page.waitForURL(/name=ssemb/);
      await visitor.settled();
      assert.deepEqual(await texts(".q-job-name a"), ["assemble"]);

      await visitor.open("#/jobs?period=2022");
      await page.getByLabel("Job ID").fill("400");
      await page.keyboard.press("Enter");
      await visitor.settled();
      assert.deepEqual(await texts(".q-job-name a"), ["withdrawn"]);
    });

    it("offers to clear filters that match nothing, and explains one that is refused", async () => {
      await visitor.open("#/jobs?name=nothing&qos=none");
      await visitor.press("Clear the filters");
      assert.equal(visitor.hash, "#/jobs");
      assert.equal(await page.getByLabel("Job name").inputValue(), "");

      await visitor.open("#/jobs?id=twelve");
      assert.match(await visitor.text("[role=alert]"), /A filter was not understood/);
    });

    it("shows a spent budget with who to talk to, and a faulty row of its file on Status", async () => {
      await site.writeContent(
        "budgets.csv",
        "group,from,to,cpu_hours\nphysics,2023-03-01,2099-12-31,50\nphysics,2023-03-01,,many\n",
      );
      await visitor.open("#/group?group=physics");
      // Eve's four hours on four CPUs were for another account.
      assert.match(
        await visitor.text(".q-comparisons li"),
        /Spent 64 of 50 used \(128%\), 0 left\..* It ran out on Mar 10, 2023\.$/,
      );
      assert.equal(await drawnShare(visitor.card("Budgets").locator("[data-colour]")), 1);
      assert.deepEqual(await texts(".q-attention p"), [
        "Talk to ana, who ran 100% of the last 30 days’ hours: physics has spent its budget of 50 CPU hours.",
      ]);
      await visitor.press("See the jobs");
      assert.equal(await visitor.text("h1"), "Jobs of ana");

      await visitor.open("#/status");
      assert.match(
        await visitor.text(".q-points li"),
        /^budgets.csv:3 has a row that was left out: /,
      );
    });

    it("asks for an inventory, and then shows utilisation, applications and events", async () => {
      await visitor.open("#/cluster/utilisation?period=2023-03");
      assert.match(await visitor.text("main"), /No nodes are known.*write applications\.csv/);

      const [hostile] = HOSTILE_NAMES;
      const nodes = "nodes,small,node1,5,,\nnodes,,node2,5,,\n";
      const stop = "maintenance,,node1,,2023-03-10 16:00,2023-03-10 20:00\n";
      await site.writeContent(
        "inventory.csv",
        `kind,set,nodes,cpus_per_node,from,to\n${nodes}${stop}`,
      );
      await site.writeContent("applications.csv", `application,pattern\n${hostile},sweep\n`);
      await site.writeContent("events.csv", `date,kind,title\n2023-03-10,outage,${hostile}\n`);
      await visitor.open("#/cluster/utilisation?period=2023-03");
      // The jobs took 80 CPU hours, of 240 less 20, and of node1's 120 less 20.
      assert.equal(await visitor.figure("CPU utilisation"), "36%");
      await visitor.press("default · small");
      assert.equal(await visitor.figure("CPU utilisation"), "80%");
      assert.match(await visitor.text(".q-loaded .q-notice"), /^Only Mar 10, 2023 counts/);
      assert.deepEqual(await texts(".q-events span"), [`${hostile} · outage, Mar 10, 2023`]);
      const [first] = await visitor.rows("Most used applications");
      assert.deepEqual(first, [hostile, "60%", "0", "12", "1"]);
      assert.deepEqual(visitor.problems, []);
    });

    it("keeps hostile names as text in the list, a job's page and a chart", async () => {
      const [markup, formula, , placeholder] = HOSTILE_NAMES;
      await visitor.open("#/jobs?user=eve&sort=id");
      const names = await texts(".q-job-name a");
      assert.deepEqual([names[0], names[1], names[3]], [markup, formula, placeholder]);
      assert.match(names[2], /red/);
      await visitor.press(markup);
      assert.equal(await visitor.text("h1"), markup);
      assert.equal(await page.locator("main img, main b").count(), 0);
      assert.deepEqual(visitor.problems, []);

      await visitor.open("#/compare?ids=500,501,503&user=eve");
      assert.deepEqual(await texts(".q-run-name a"), [markup, formula, placeholder]);
      assert.equal(await page.locator("main img, main b").count(), 0);

      await visitor.open("#/cluster?stack=group");
      assert.ok((await texts(".q-legend bdi")).includes("<b>bold</b>"));
      assert.equal(await page.locator("main b").count(), 0);
    });

    it("keeps hostile names as text in the CSV", async () => {
      await visitor.open("#/jobs?user=eve");
      const csv = await visitor.download(page.getByRole("link", { name: /^Download as CSV/ }));
      assert.ok(csv.includes(HOSTILE_NAMES[0]) && csv.includes("=1+1"), csv);
      assert.doesNotMatch(csv, /(^|,)"?=/m);
      assert.ok(!csv.includes("\u001b"));
    });
  });

  describe("with its database down", () => {
    it("says so, and shows the page again once it is back", async () => {
      await visitor.open("#/jobs");
      await site.run("db", "stop");
      await visitor.press("Cluster");
      assert.match(await visitor.text("[role=alert]"), /The data is unavailable for now/);

      await visitor.open("#/cluster");
      assert.equal(await visitor.text("h1"), "The data is unavailable for now");
      await assertAccessible(visitor);

      await site.run("db", "migrate");
      await visitor.press("Try again");
      assert.equal(await visitor.figure("CPU hours"), "80");
    });
  });
});
