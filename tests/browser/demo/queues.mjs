// The queue and the partitions as a user and a lead see them.
import assert from "node:assert/strict";
import { after, before, beforeEach, it } from "node:test";

export function queues(demo) {
  let visitor;
  let page;

  before(async () => {
    visitor = await demo.visitor("user");
    page = visitor.page;
  });
  after(() => visitor?.leave());
  beforeEach(() => demo.become(visitor, "user"));

  it("Queues says what the viewer may not use and why, which changes with who looks", async () => {
    await visitor.open("#/queues");
    assert.match(await visitor.text(".q-lead"), /^Partitions open to you: 11 of 12\./);
    const cards = await visitor.texts("main h2");
    assert.ok(
      cards.indexOf("How priority works here") < cards.indexOf("Track record of the estimates"),
    );
    const [{ account, factor }] = (await visitor.api("partitions")).fair_share;
    assert.match(
      await visitor.text(".q-standing"),
      new RegExp(`in ${account} is ${Number(factor.toFixed(2))} on`),
    );

    await visitor.press("long-gpu-small", visitor.card("Partitions"));
    assert.match(
      await visitor.text(".q-lead"),
      /^You may not use this partition, because none of your accounts/,
    );
    assert.match(
      await visitor.card("Limits").innerText(),
      /to make room for another, so save checkpoints/,
    );
    await visitor.press("Admin");
    assert.equal(await visitor.text("h1"), "long-gpu-small");
  });

  it("a partition's heat map, its table and its CSV hold the same hours", async () => {
    const title = "Waits by hour of the week";
    const { waits_by_hour: hours } = await visitor.api("partitions/short-gpu-big");
    await visitor.open("#/queues/short-gpu-big");
    const shades = await page
      .locator(".q-heat-map .q-heat")
      .evaluateAll((cells) => cells.map(({ dataset }) => dataset.shade));
    const shadeOf = ({ weekday, hour }) => shades[(weekday - 1) * 24 + hour];
    assert.equal(shades.filter(Boolean).length, hours.length);
    assert.equal(shadeOf(hours.find(({ median_s }) => median_s < 60)), "0");
    assert.equal(shadeOf(hours.find(({ median_s }) => median_s > 6 * 3600)), "4");

    const csv = await visitor.download(
      page.getByRole("link", { name: `Download as CSV: ${title}` }),
    );
    const { weekday, hour, waits, median_s } = hours.at(-1);
    assert.ok(csv.endsWith(`\n${weekday},${hour},${waits},${median_s}\r\n`), csv);
    await visitor.press("Table");
    assert.deepEqual(
      (await visitor.rows(title)).map(([, jobs]) => jobs),
      hours.map((row) => row.waits.toLocaleString("en")),
    );
  });

  it("a retired partition is a click from the jobs that ran in it", async () => {
    await demo.become(visitor, "admin");
    await visitor.open("#/queues");
    await visitor.press("medium-cpu");
    await visitor.press("Its jobs");
    const partitions = (await visitor.rows("Jobs in this period")).map(
      ([, , , partition]) => partition,
    );
    assert.deepEqual([...new Set(partitions)], ["medium-cpu"]);
  });

  it("a waiting array's page says why its tasks wait, also to the group's lead", async () => {
    const { id } = (await visitor.api("queue")).rows.find(
      ({ cause }) => cause === "array_throttle",
    );
    await demo.become(visitor, "lead");
    await visitor.open(`#/jobs/${Number.parseInt(id, 10)}`);
    assert.match(
      await visitor.card("Why its tasks wait").innerText(),
      /runs as many tasks as it may/,
    );
    assert.equal(visitor.calls.length, 3);
  });

  it("the jobs of now are the user's own, or the group's for its lead", async () => {
    await visitor.open("#/overview");
    const { total } = await visitor.api("queue");
    assert.deepEqual(await visitor.texts(".q-now h3 span"), [
      String(total.pending),
      String(total.running),
    ]);
    assert.equal(
      await visitor.card("Your jobs now").getByText("Will never start", { exact: true }).count(),
      1,
    );

    await visitor.press("Group lead");
    const { demo: logins, groups } = await visitor.api("me");
    await visitor.choose("Whose jobs", groups[0]);
    const [hopeless] = await visitor.texts(".q-waiting", visitor.card("Jobs now"));
    assert.ok(hopeless.includes(logins.user), hopeless);
  });

  it("Status is only for admins", async () => {
    await visitor.open("#/status");
    assert.equal(await visitor.text("h1"), "You do not have access to this");
  });
}
