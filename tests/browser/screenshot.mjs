// Takes the README's picture of the demo: node tests/browser/screenshot.mjs FILE
import { launchBrowser, Visitor } from "./support/browser.mjs";
import { startDemo } from "./support/quipu.mjs";

const [path] = process.argv.slice(2);
if (!path) {
  console.error("usage: node tests/browser/screenshot.mjs FILE");
  process.exit(2);
}

const browser = await launchBrowser();
const demo = await startDemo({ days: 120 });
try {
  const visitor = await Visitor.arrive(browser, demo.link, { height: 840 });
  await visitor.press("Group lead");
  await visitor.choose("Whose jobs", (await visitor.api("me")).groups[0]);
  await visitor.page.mouse.move(0, 0);
  await visitor.page.screenshot({ path });
} finally {
  await browser.close();
  await demo.stop();
}
