// Open XDMoD's test log, whose totals are known. It is not part of this repository.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { launchBrowser, Visitor } from "./support/browser.mjs";
import { assertSound } from "./support/checks.mjs";
import { CHECKOUT, startSite } from "./support/quipu.mjs";

const LOG = join(CHECKOUT, "../shared/data/sacct/xdmod-phillips.log");

describe("XDMoD's log", { skip: !existsSync(LOG) && `${LOG} is absent` }, () => {
  let browser;
  let site;
  let visitor;

  before(async () => {
    browser = await launchBrowser();
    site = await startSite();
    await site.run("import", "jobs", LOG, "--timezone", "UTC");
    visitor = await Visitor.arrive(browser, site.link);
  });

  after(async () => {
    await browser?.close();
    await site?.stop();
  });

  it("shows its totals on the first page, with nothing chosen", async () => {
    assert.equal(await visitor.figure("CPU hours"), "11,768");
    assert.equal(await visitor.figure("GPU hours"), "507");
    assert.equal(await visitor.figure("Active users"), "4");
    assert.equal(await visitor.figure("CPU efficiency"), "Unknown");
    await assertSound(visitor);
  });

  it("shows each day's hours in the chart's table", async () => {
    await visitor.open("#/cluster?from=2016-12-30&to=2017-01-01");
    await visitor.press("Table");
    const totals = (await visitor.rows("CPU hours by day")).map((row) => row.at(-1));
    assert.deepEqual(totals, ["1,921", "2,542", "1,773"]);
  });
});
