// The planner, the estimates of pending jobs and the track record, as a user of the demo meets them.
import assert from "node:assert/strict";
import { after, before, it } from "node:test";
import { plain } from "../support/browser.mjs";
import { assertSound, drawnShare } from "../support/checks.mjs";
import { i18nOf, importSource } from "../support/source.mjs";

const { within } = await importSource("wait/wait-words.ts");
const english = i18nOf("en");
const COMPARISON = "Compare alternatives";

/** The four trials of GridUnesp's guide to optimisation, each typed another way. */
const GUIDE = [
  { CPUs: "24", Nodes: "12", "Time limit": "24 h", "Run time": "13h55", Wait: "10h" },
  { CPUs: "24", Nodes: "8", "Time limit": "1-0", "Run time": "11 h 15 min", Wait: "360" },
  { CPUs: "48", Nodes: "12", "Time limit": "24:00:00", "Run time": "6:30", Wait: "25 h" },
  { CPUs: "48", Nodes: "1", "Time limit": "1 day", "Run time": "180 min", Wait: "3 d" },
];

export function planner(demo) {
  let visitor;
  let page;

  const words = (seconds) => plain(within(english, seconds));
  const alternative = (number) => page.getByRole("group", { name: `Alternative ${number}` });
  const field = (label, form = visitor.card("Your job")) => form.getByLabel(label, { exact: true });
  const noteOf = async (input) =>
    plain(await page.locator(`[id="${await input.getAttribute("aria-describedby")}"]`).innerText());

  async function enter(values, form) {
    for (const [label, text] of Object.entries(values)) await field(label, form).fill(text);
    await page.keyboard.press("Enter");
    await visitor.settled();
  }

  before(async () => {
    visitor = await demo.visitor("user", { permissions: ["clipboard-read", "clipboard-write"] });
    page = visitor.page;
  });
  after(() => visitor?.leave());

  it("names the best partition that is not for GPUs, with its range, and why not the others", async () => {
    await visitor.open("#/plan");
    await enter({ CPUs: "32", "Time limit": "1-0" });
    const { rows } = await visitor.api("wait?cpus=32&time=1-0");
    const best = rows.find(({ rank }) => rank === 1);
    assert.ok(rows.some(({ caveats }) => caveats.includes("gpu_nodes")));
    const lead = await visitor.text(".q-lead");
    assert.ok(lead.startsWith(`Your best choice is ${best.partition}.`), lead);
    assert.equal(await visitor.figure("Usually starts"), words(best.median_s));
    assert.equal(await visitor.figure("9 times in 10"), words(best.p90_s));
    assert.match(await visitor.text(".q-basis"), /^Estimated by a model/);

    const listed = await visitor.texts("li", visitor.card("Wait by partition"));
    assert.equal(listed.length, rows.length);
    assert.match(listed.at(-1), /meant for jobs that use GPUs/);
    await page.getByText(/^Where it cannot run/).click();
    const excluded = await visitor.text(".q-excluded");
    assert.match(excluded, /gui-cpu[^.]* One job may have up to 8 CPUs\./);
    assert.match(excluded, /long-gpu-small It is for other accounts\./);
  });

  it("applies a change, goes back from it, and sets one beside the job", async () => {
    await visitor.press("Apply: Only 16 CPUs");
    assert.equal(await field("CPUs").inputValue(), "16");
    await page.goBack();
    await visitor.settled();
    await visitor.press("Compare: A limit of 12 h");
    const limits = [1, 2].map((number) => field("Time limit", alternative(number)).inputValue());
    assert.deepEqual(await Promise.all(limits), ["1 d", "12 h"]);

    // The focus has gone to what is missing.
    await page.keyboard.type("13h\n");
    await visitor.settled();
    const [, [second]] = await visitor.rows(COMPARISON);
    assert.match(second, /^Alternative 2 .*longer than its time limit/);
  });

  it("ranks the guide's second test first, at 17 h 15 min, and keeps it all in the address", async () => {
    await visitor.open("#/plan");
    for (const [index, trial] of GUIDE.entries()) {
      await visitor.press("Add an alternative");
      await enter(trial, alternative(index + 1));
    }
    assert.equal(await noteOf(field("Wait", alternative(3))), "1 day 1 h");
    assert.equal(await page.getByRole("button", { name: "Add an alternative" }).count(), 0);

    await visitor.open(visitor.hash);
    const rows = await visitor.rows(COMPARISON);
    assert.deepEqual(
      rows.map(([name, , , total, hours]) => [name.slice(0, 13), total, hours]),
      [
        ["Alternative 2", "17 h 15 min", "270"],
        ["Alternative 1", "23 h 55 min", "334"],
        ["Alternative 3", "1 day 7 h 30 min", "312"],
        ["Alternative 4", "3 days 3 h", "144"],
      ],
    );
    assert.match(rows[0][0], /Soonest/);
    assert.match(
      await visitor.text(".q-ranking .q-lead"),
      /^Alternative 2 gives its result soonest, after 17 h 15 min\. Alternative 4 runs fastest/,
    );
    const drawn = await drawnShare(page.locator(".q-plan-bar [data-colour=blue]").first());
    assert.ok(Math.abs(drawn - 11.25 / 75) < 0.01, `${drawn}`);

    await visitor.press("Copy", visitor.card("Batch header of alternative 2"));
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    assert.match(copied, /^#!\/bin\/bash\n#SBATCH /);
    assert.match(copied, /^#SBATCH --nodes=8$/m);
    assert.match(copied, /^#SBATCH --time=1-00:00:00$/m);
  });

  it("says what it cannot read, and shows the server's refusal, each beside its field", async () => {
    const before = visitor.hash;
    await enter({ "Time limit": "soon" });
    assert.match(await noteOf(field("Time limit")), /^Type a time such as/);
    assert.equal(visitor.hash, before);

    await visitor.card("Your job").getByText("More options").click();
    await enter({ "Time limit": "90", CPUs: "8", Tasks: "3" });
    assert.equal(await noteOf(field("Time limit")), "1 h 30 min");
    assert.match(await noteOf(field("Tasks")), /must divide cpus/);
    await alternative(3).getByText("More options").click();
    await enter({ Tasks: "5" }, alternative(3));
    assert.match(await noteOf(field("Tasks", alternative(3))), /must divide cpus/);
    assert.equal(await page.locator("[aria-invalid=true]").count(), 2);
    visitor.problems = visitor.problems.filter((problem) => !problem.includes("400"));
    await assertSound(visitor);

    await visitor.press("Remove alternative 3");
    assert.equal((await visitor.rows(COMPARISON)).length, 3);
  });

  it("starts from a job's page or from my list, with the run time of a job that ended well", async () => {
    const { rows } = await visitor.api("jobs?state=COMPLETED&limit=200");
    const job = rows.find(({ gpus, tasks }) => gpus > 0 && tasks === null);
    await visitor.open(`#/jobs/${job.id}`);
    await visitor.press("Plan a job like this");
    assert.deepEqual(
      await Promise.all(["CPUs", "GPUs", "GPU type"].map((label) => field(label).inputValue())),
      [String(job.cpus), String(job.gpus), job.gpu_type],
    );
    await visitor.press("Add an alternative");
    const run = field("Run time", alternative(1));
    assert.equal(await noteOf(run), plain(english.format.exactDuration(job.elapsed_s)));

    const other = rows.findIndex(({ elapsed_s }) => elapsed_s !== job.elapsed_s);
    await visitor.press("Take a past run’s time");
    await assertSound(visitor);
    await page.locator(".q-job-picker button").nth(other).click();
    await visitor.settled();
    assert.equal(await noteOf(run), plain(english.format.exactDuration(rows[other].elapsed_s)));

    const latest = (await visitor.api("jobs?limit=20")).rows;
    const index = latest.findIndex(({ cpus }) => cpus !== job.cpus);
    await visitor.press("Start from one of mine");
    await page.locator(".q-job-picker button").nth(index).click();
    await visitor.settled();
    assert.equal(await field("CPUs").inputValue(), String(latest[index].cpus));
  });

  it("advises no partition for tests or desktops, though the job would start at once there", async () => {
    await visitor.open("#/plan");
    await enter({ CPUs: "1", "Time limit": "10 min" });
    assert.match(await visitor.text(".q-lead"), /^Your best choice is (short|long)-cpu\./);
    const listed = (await visitor.texts("li", visitor.card("Wait by partition"))).join("\n");
    assert.match(listed, /^gui-cpu .*meant for interactive work/m);
  });

  it("is a click from a partition, and from the track record that the API has", async () => {
    await visitor.open("#/queues/debug-gpu-big");
    await visitor.press("Plan a job here");
    assert.match(await visitor.text(".q-planner .q-lead"), /^Your best choice is debug-gpu-big\./);

    await visitor.press("How often it is right");
    const title = "Track record of the estimates";
    const { y } = await visitor.card(title).boundingBox();
    assert.ok(y >= -1 && y < page.viewportSize().height / 2, `it is at ${y} px`);
    const { rows } = await visitor.api("track-record");
    const { percent, count } = english.format;
    assert.deepEqual(
      (await visitor.rows(title)).map(([name, jobs, held, , recent]) => [name, jobs, held, recent]),
      rows.map((row) => [
        row.partition,
        count(row.jobs),
        percent(row.held),
        percent(row.recent_held),
      ]),
    );
    const csv = await visitor.download(
      page.getByRole("link", { name: `Download as CSV: ${title}` }),
    );
    assert.ok(csv.includes(`,${rows[0].partition},${rows[0].jobs},`), csv);
  });

  it("gives a pending job what remains beside Slurm's plan, and none to one that cannot start", async () => {
    const { rows } = await visitor.api("queue");
    const job = rows.find(({ cause }) => cause === "resources");
    const expected = new RegExp(`Expected start: .*${words(job.remaining_p90_s)}.* Slurm’s plan: `);
    await visitor.open("#/overview");
    await page.locator("[data-state=PENDING] > button").click();
    const line = ({ id }) =>
      visitor.text(`.q-queued > li:has([aria-label="Details of job ${id}"])`);
    assert.match(await line(job), expected);
    assert.doesNotMatch(await line(rows.find(({ never_starts }) => never_starts)), /Expected/);
    assert.doesNotMatch(await line(rows.find(({ cause }) => cause === "dependency")), /Expected/);
    await visitor.press(job.name, visitor.card("Your jobs now"));
    assert.match(await visitor.text(".q-outlook"), expected);
  });
}
