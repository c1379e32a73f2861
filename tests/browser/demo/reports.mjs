// The Reports page, as an admin and as a lead.
import assert from "node:assert/strict";
import { after, before, it } from "node:test";
import { assertSound } from "../support/checks.mjs";

export function reports(demo) {
  let visitor;
  const preview = () => visitor.page.frameLocator("iframe").locator("body");
  const shows = (text) => preview().getByText(text).first().waitFor();

  before(async () => {
    visitor = await demo.visitor("admin");
  });
  after(() => visitor?.leave());

  it("previews the site's report with its styles, and downloads what it shows", async () => {
    await visitor.open("#/reports?period=all");
    const { total } = await visitor.api("usage");
    await shows(`${total.jobs_submitted.toLocaleString("en")} jobs were submitted`);
    await assertSound(visitor);

    await visitor.choose("Users’ names", "Replaced by ranks");
    await visitor.choose("Language", "Čeština");
    await shows("Uživatel 1");
    const pdf = await visitor.download(visitor.page.getByRole("link", { name: "Download as PDF" }));
    assert.ok(String(pdf).startsWith("%PDF-"));
  });

  it("shows the service's hint for a group that is not on record", async () => {
    await visitor.open("#/reports?period=all&group=nosuch");
    assert.ok(await visitor.page.getByText(/"nosuch" is on record; the nearest is/).isVisible());
    visitor.problems.length = 0;
  });

  it("opens on a lead's own group and a whole year, and says why another's is refused", async () => {
    await demo.become(visitor, "lead");
    await visitor.open("#/reports");
    await shows("Hours by member");
    assert.match(visitor.page.url(), /period=\d{4}$/);
    await visitor.look({ colorScheme: "dark", width: 360, locale: "en" });
    await assertSound(visitor);
    await visitor.open("#/reports?period=all&group=somebody-elses");
    assert.match(await visitor.page.getByRole("alert").textContent(), /you are not in the group/);
    visitor.problems.length = 0;
  });
}
