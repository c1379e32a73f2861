// The app under Apache and Passenger, as two Unix users.
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { assertSound } from "../browser/support/checks.mjs";
import { MARKUP } from "../browser/support/lab.mjs";
import { ANA, BO, runAs } from "./support/accounts.mjs";
import {
  BASE,
  BRANDED_BASE,
  importJobsAndQueue,
  PLAIN_BASE,
  startPortal,
  TITLE,
} from "./support/portal.mjs";

let portal;
let ana;
let bo;

before(async () => {
  // So the service would believe an X-Forwarded-User of Ana's, if the app let one through.
  portal = await startPortal({ users: [ANA, BO], more: `[access]\nproxy=${ANA}\n` });
  await importJobsAndQueue(portal);
  ana = await portal.signIn(ANA);
  bo = await portal.signIn(BO);
});

after(() => portal?.stop());

describe("each user", () => {
  it("sees their own jobs and not the other's, in three calls", async () => {
    for (const [visitor, user, own, other] of [
      [ana, ANA, /anas-sweep.*anas-alignment/, /bos-/],
      [bo, BO, /bos-next.*bos-simulation/, /anas-/],
    ]) {
      await visitor.open("#/jobs");
      assert.equal(await visitor.text(".q-whoami bdi"), user);
      assert.match(await visitor.text("main"), own);
      assert.doesNotMatch(await visitor.text("main"), other);
      assert.equal(visitor.calls.length, 3);
      assert.deepEqual(visitor.problems, []);
    }
    assert.ok((await ana.text("main")).includes(MARKUP));
  });

  it("is refused the other's job and the other's list", async () => {
    await bo.open("#/jobs/101");
    assert.match(await bo.text("main"), /Nothing was found here/);
    await bo.open(`#/jobs?user=${ANA}`);
    assert.match(await bo.text("main"), /You do not have access to this/);
  });

  it("downloads their own jobs as CSV", async () => {
    await ana.open("#/jobs");
    const link = ana.page.locator('a[href^="api/v1/jobs"][href$="format=csv"]');
    const [download] = await Promise.all([ana.page.waitForEvent("download"), link.click()]);
    assert.match(download.suggestedFilename(), /^jobs_.*\d{4}-\d\d-\d\d\.csv$/);
    const csv = await ana.download(link);
    assert.match(csv, /anas-alignment/);
    assert.doesNotMatch(csv, /bos-/);
  });

  it("stays themselves with a forged X-Forwarded-User", async () => {
    for (const [user, other, theirs] of [
      [ANA, BO, /bos-/],
      [BO, ANA, /anas-/],
    ]) {
      const forger = await portal.signIn(user, { extraHTTPHeaders: { "X-Forwarded-User": other } });
      await forger.open("#/jobs");
      assert.equal(await forger.text(".q-whoami bdi"), user);
      assert.doesNotMatch(await forger.text("main"), theirs);
      await forger.leave();
    }
  });

  it("has a socket that the other cannot use, though the umask is 000", async () => {
    await ana.open("");
    const find = ["find", portal.servers[ANA].home];
    assert.equal(await runAs(ANA, ...find, "-name", "error.log", "-printf", "%m"), "666");
    const found = await runAs(ANA, ...find, "-type", "s", "-name", "node.*", "-printf", "%m %p");
    const [mode, socket] = found.split(" ");
    assert.equal(mode, "700");
    await runAs(ANA, "test", "-w", socket);
    await assert.rejects(runAs(BO, "test", "-w", socket));
  });
});

describe("an address", () => {
  for (const base of [BASE, PLAIN_BASE]) {
    it(`below ${base} leads to a job with or without the slash, and survives a reload`, async () => {
      for (const slash of ["", "/"]) {
        await ana.page.goto("about:blank");
        await ana.page.goto(`${base}${slash}?from=menu#/jobs/101`);
        await ana.page.reload();
        await ana.settled();
        assert.equal(ana.page.url(), `${portal.servers[ANA].origin}${base}/?from=menu#/jobs/101`);
        assert.match(await ana.text("main"), /anas-alignment/);
      }
    });
  }

  it("that names nothing gets the service's own refusal", async () => {
    const reply = await ana.page.request.get(`${BASE}/api/v1/nothing`);
    assert.equal((await reply.json()).status, 404);
    assert.equal((await ana.page.request.post(`${BASE}/api/v1/me`, { data: "x" })).status(), 405);
  });
});

describe("the way back to the portal", () => {
  it("has the portal's title, as text, and leads there", async () => {
    await ana.open("");
    await ana.page.getByRole("link", { name: `Back to ${TITLE}`, exact: true }).click();
    await ana.page.waitForURL("/");
    assert.equal(await ana.page.title(), "The portal");
  });

  it("has the dashboard's own title, where the environment has one", async () => {
    await ana.page.goto(`${BRANDED_BASE}/`);
    await ana.settled();
    assert.equal(await ana.text(".q-portal"), "Back to Branded");
  });

  it("is not there outside OnDemand", async () => {
    await ana.page.goto(`${PLAIN_BASE}/`);
    await ana.settled();
    assert.equal(await ana.page.locator(".q-portal").count(), 0);
  });

  for (const [locale, words, options] of [
    ["cs-CZ", "Zpět na", { width: 360, colorScheme: "dark" }],
    ["pt-BR", "Voltar para", {}],
  ]) {
    it(`is sound in ${locale}`, async () => {
      const visitor = await portal.signIn(BO, { locale, ...options });
      await visitor.open("");
      assert.equal(await visitor.text(".q-portal"), `${words} ${TITLE}`);
      await assertSound(visitor);
      await visitor.leave();
    });
  }
});

describe("the site's look", () => {
  const LOGO = `<svg xmlns="http://www.w3.org/2000/svg" width="600" height="60">
    <rect width="600" height="60" style="fill: #0a0"/>
    <script>document.documentElement.setAttribute("id", "ran")</script>
  </svg>`;
  const brand = (colour) => portal.site.restartService(`[site]\ncolour=${colour}\nlogo=logo.svg\n`);
  const shownLogo = (visitor) => visitor.page.locator(".q-brand img").getAttribute("src");

  // The hardest for white text, and for black.
  for (const [colour, painted, options] of [
    ["#757575", "rgb(117, 117, 117)", { width: 360 }],
    ["#767676", "rgb(118, 118, 118)", { colorScheme: "dark" }],
  ]) {
    it(`keeps the text on ${colour} readable, and a wide logo in its place`, async () => {
      await portal.site.write("logo.svg", LOGO);
      await brand(colour);
      const visitor = await portal.signIn(ANA, options);
      await visitor.open("");
      const bar = visitor.page.locator(".q-bar");
      assert.equal(await bar.evaluate((box) => getComputedStyle(box).backgroundColor), painted);
      await visitor.page.locator(".q-logo").evaluate((image) => image.decode());
      await bar.locator(".q-nav a").last().hover();
      await assertSound(visitor);
      await visitor.leave();
    });
  }

  it("runs no script of a logo that is opened by itself, but keeps its styles", async () => {
    await ana.page.goto(`${BASE}/logo`);
    const seen = await ana.page.evaluate(() => [
      document.documentElement.id,
      window.origin,
      getComputedStyle(document.querySelector("rect")).fill,
    ]);
    assert.deepEqual(seen, ["", "null", "rgb(0, 170, 0)"]);
  });

  it("falls back on Quipu's icon when the logo is cut short or is no image", async () => {
    for (const content of [LOGO.slice(0, 30), "words"]) {
      await portal.site.write("logo.svg", content);
      await ana.open("#/jobs");
      await ana.page.locator(".q-logo").waitFor({ state: "detached" });
      assert.equal(await shownLogo(ana), "icon.svg");
      assert.match(await ana.text("main"), /anas-alignment/);
    }
  });
});
