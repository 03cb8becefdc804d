// All of ASAP through the page's data-set check in one drop, stopped once on the way.
import { join } from "node:path";
import { data, start } from "../browser/driver.js";
import { finished, openProbed, rounded, tabMegabytes } from "./probes.js";

const site = await start();
const page = await openProbed(site, 2);
const checked = () =>
  page.tab.evaluate(() => document.querySelector("#mirror").textContent.match(/Checked .*? suspect/)?.[0]);
await page.drop(join(data, "asap"));
await page.tab.waitForFunction(
  () => /Checked \d\d/.test(document.querySelector("#mirror").textContent),
  null,
  { polling: 500 },
);
await page.press("Escape");
await page.tab.waitForTimeout(2000);
console.log(`After Cancel: ${await checked()}`);
await page.click("Resume");
const { seconds, longest } = await finished(page);
console.log(
  `${await checked()}, in ${rounded(seconds)} s; peak ${(await tabMegabytes(site)).peak} MB; longest task ${longest} ms`,
);
await page.screenshot("collection");
await site.close();
