// Takes the README's picture of the demo and, beside it, the manual's and its sample report:
// node tests/browser/screenshot.mjs FILE
import { writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { launchBrowser, Visitor } from "./support/browser.mjs";
import { startDemo } from "./support/quipu.mjs";

const ALTERNATIVES = ["cpus=8,run=14h", "cpus=16,run=7h40", "cpus=32,run=4h50", "cpus=64,run=3h30"]
  .map((spec) => `${spec},time=1-0`)
  .join(";");

const SCRIPT = `#!/bin/bash
#SBATCH --partition=debug-cpu
#SBATCH --time=2:00:00
#SBATCH --mem=4G

module load bwa
#SBATCH --cpus-per-task=2
bwa mem ref.fa reads.fq
`;

const [path] = process.argv.slice(2);
if (!path) {
  console.error("usage: node tests/browser/screenshot.mjs FILE");
  process.exit(2);
}

const browser = await launchBrowser();
const demo = await startDemo({ days: 1096 });
try {
  const visitor = await Visitor.arrive(browser, demo.link);
  const { page } = visitor;
  /** From the top of the page to the end of a card. */
  const take = async (file, lastCard) => {
    const { y, height } = await visitor.card(lastCard).boundingBox();
    const clip = {
      x: 0,
      y: 0,
      width: page.viewportSize().width,
      height: Math.ceil(y + height) + 12,
    };
    await page.screenshot({ path: file, fullPage: true, clip });
  };
  await take(path, "Advice for you");
  await visitor.open("#/queues");
  await take(join(dirname(path), "queues.png"), "Partitions");
  await visitor.open(`#/plan?cpus=32&time=1-0&compare=${ALTERNATIVES}`);
  await take(join(dirname(path), "plan.png"), "Compare alternatives");
  await page.getByLabel("Your batch script").fill(SCRIPT);
  await visitor.press("Check");
  await visitor.card("Check a script").screenshot({ path: join(dirname(path), "check.png") });
  await visitor.open("#/storage");
  await take(join(dirname(path), "storage.png"), /^Space: /);
  await visitor.open("#/guides/resources");
  await page.screenshot({ path: join(dirname(path), "guide.png") });
  await visitor.press("Group lead");
  await visitor.open("#/group");
  await take(join(dirname(path), "group.png"), "Budgets");
  await visitor.press("Admin");
  await visitor.open("#/cluster/utilisation?period=90d&nodes=alpaca/cpu");
  await take(join(dirname(path), "utilisation.png"), "Dedicated");
  const year = `api/v1/report?format=pdf&period=${new Date().getFullYear() - 1}`;
  const report = await page.request.get(new URL(year, page.url()).href, { failOnStatusCode: true });
  await writeFile(join(dirname(path), "../sample-report.pdf"), await report.body());
} finally {
  await browser.close();
  await demo.stop();
}
