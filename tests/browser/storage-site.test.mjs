// A site that has storage and people but no jobs, with figures that can be worked out on paper.
import assert from "node:assert/strict";
import { userInfo } from "node:os";
import { after, before, describe, it } from "node:test";
import { launchBrowser, plain, Visitor } from "./support/browser.mjs";
import { assertFits, assertSound, drawnShare } from "./support/checks.mjs";
import { startSite } from "./support/quipu.mjs";

const ME = userInfo().username;
const GROUP = "<b>bio</b>";
const MARKUP = "<img src=x onerror=alert(1)>";

const NOW = Date.now();
const day = (offset) => new Date(NOW + offset * 86_400_000).toISOString().slice(0, 10);
const shown = (offset) =>
  new Date(day(offset)).toLocaleDateString("en", { dateStyle: "medium", timeZone: "UTC" });

const PEOPLE = `user,group,role,from,to,name
ana,${GROUP},lead,2020-01-01,,${MARKUP}
bo,${GROUP},member,2020-01-01,${day(-40)},Bo Berg
${ME},other,member,,,
`;

/** Scratch gains 1 TB a day, all of it Ana's, and has 49 TB left. Ten days ago it spiked. */
const STORAGE = [
  "date,filesystem,user,bytes,byte_limit,files,file_limit",
  ...Array.from({ length: 61 }, (_, back) => [
    `${day(-back)},scratch,,${back === 10 ? 280 : 251 - back} TB,300 TB,5000000,10000000`,
    `${day(-back)},scratch,ana,${100 - back} TB,,1000,`,
    `${day(-back)},scratch,bo,25 TB,,1000,`,
  ]).flat(),
  `${day(0)},home,${ME},1 GB,10 GB,107,100`,
  "",
].join("\n");

describe("a site with storage", () => {
  let browser;
  let site;
  let visitor;
  let page;

  const outlooks = (title) => visitor.texts(".q-facts dd strong", visitor.card(title));

  before(async () => {
    browser = await launchBrowser();
    site = await startSite({ more: "[site]\ngroups=people\n" });
    visitor = await Visitor.arrive(browser, site.link);
    page = visitor.page;
  });

  after(async () => {
    await browser?.close();
    await site?.stop();
  });

  it("says, before any import, why each page is empty and what to run", async () => {
    for (const [hash, expected] of [
      ["#/storage", /No storage is on record.*quipu import storage/],
      ["#/group", /No group is on record.*quipu import people/],
      ["#/cluster/people", /No accounts are on record.*quipu import people/],
    ]) {
      await visitor.open(hash);
      assert.match(await visitor.text("main"), expected);
    }
  });

  describe("once they are imported", () => {
    before(async () => {
      await site.importPeople(PEOPLE);
      await site.importStorage(STORAGE);
    });

    for (const hash of ["#/overview", `#/storage?user=${ME}`]) {
      it(`${hash} draws 107% as a full bar, marked as over`, async () => {
        await visitor.open(hash);
        const gauge = page.locator(".q-gauge", { hasText: "107 of 100" });
        assert.match(plain(await gauge.innerText()), /^107% 107 of 100 Over quota/);
        assert.equal(await drawnShare(gauge.locator('[data-colour="red"]')), 1);
      });
    }

    it("warns an admin by date, and leads to the file system", async () => {
      await visitor.open("#/storage");
      assert.match(await visitor.text(".q-tile:last-child"), /^File systems’ limits at risk/);
      assert.equal(
        await visitor.text(".q-lead"),
        "The file system scratch is at 84% of its capacity of 300 TB. At this pace it will be full in about 7 weeks.",
      );
      assert.equal(await visitor.figure("Next to fill"), shown(49));
      await assertSound(visitor);
      await visitor.press("scratch", visitor.card("File systems"));
      assert.equal(visitor.hash, "#/storage/scratch");
    });

    it("shows a file system's peak apart from its end, and who fills it", async () => {
      await visitor.open("#/storage/scratch");
      assert.equal(await visitor.figure("Space used"), "251 TB");
      assert.equal(await visitor.figure("Peak of space"), "280 TB");
      assert.deepEqual(await outlooks("Space: scratch"), ["+30.4 TB", "Already passed", shown(49)]);
      assert.deepEqual(await visitor.rows("Largest groups"), [[GROUP, "50%", "125 TB", "2,000"]]);
      assert.deepEqual(await visitor.rows("Who grows fastest"), [["ana", "+30 TB", "100 TB"]]);

      const csv = await visitor.download(
        page.getByRole("link", { name: "Download as CSV: Space: scratch" }),
      );
      assert.ok(csv.includes(`\r\n${day(-10)},280000000000000,,,,300000000000000\r\n`), csv);
    });

    it("keeps a what-if in the address, and shows it beside the forecast without it", async () => {
      await visitor.open("#/storage/scratch");
      await page.getByLabel("Space added (TB)").fill("100");
      await page.getByLabel("Added on").fill(day(20));
      await page.getByLabel("Space added (TB)").press("Enter");
      await visitor.settled();
      assert.equal(await page.evaluate(() => document.activeElement.name), "add_tb");
      assert.equal(visitor.hash, `#/storage/scratch?add_tb=100&on=${day(20)}`);

      await visitor.open(visitor.hash);
      const title = "Space, as assumed: scratch";
      assert.equal((await outlooks(title)).at(-1), shown(149));
      assert.match(await visitor.card(title).innerText(), new RegExp(`Otherwise: ${shown(49)}`));
      // 80% of today's 300 TB is passed; that of 400 TB is 69 days away.
      assert.match(await visitor.card(title).innerText(), new RegExp(`enlarged: ${shown(69)}`));
      await visitor.press("Clear");
      assert.equal(await page.getByLabel("Space added (TB)").inputValue(), "");
      assert.equal((await outlooks("Space: scratch")).at(-1), shown(49));
    });

    it("marks who has left and who only stores, and keeps names as text", async () => {
      await visitor.open("#/group");
      await visitor.press(GROUP);
      assert.deepEqual(await visitor.rows("Storage by member"), [
        [`${MARKUP} Lead Only stores ana`, "80%", "100 TB", "1,000"],
        ["Bo Berg Has left bo", "20%", "25 TB", "1,000"],
      ]);
      assert.deepEqual(await visitor.texts(".q-attention p"), [
        `Bo Berg left on ${shown(-40)}: what was left behind comes to 25 TB, or 20% of what the group stores.`,
      ]);
      assert.equal(await page.locator("main img, main b").count(), 0);
      await assertFits(visitor);

      await visitor.press("See the storage");
      assert.equal(await visitor.card("Space: scratch · bo").count(), 1);
    });

    it("says whose starting date was inferred", async () => {
      await visitor.open("#/cluster/people");
      assert.equal(await visitor.figure("Ever registered"), "3");
      assert.equal(await visitor.figure("Enabled"), "2");
      assert.match(await visitor.text(".q-notice"), /^1 account has no starting date/);
    });
  });

  it("gives a report whose page is accessible, and fits a phone", async () => {
    const reply = await page.request.get(`${visitor.base}api/v1/report?format=html`);
    const file = await browser.newPage({ viewport: { width: 360, height: 800 } });
    await file.setContent(await reply.text());
    assert.ok(
      await file
        .getByRole("img", { name: /scratch/ })
        .first()
        .isVisible(),
    );
    await assertSound({ page: file, problems: [] });
  });
});
