// Time and memory from MIDI files alone to the table of models, at 1, 10 and 100 times the notes and the performances.
import { start } from "../browser/driver.js";
import { waltzes } from "../browser/fixtures.js";
import { finished, openProbed, rounded, tabMegabytes, timeCommand } from "./probes.js";

const rows = {};
for (const [performances, bars] of [
  [10, 48],
  [10, 480],
  [10, 4800],
  [100, 48],
  [1000, 48],
]) {
  const files = waltzes(performances, { bars });
  const site = await start();
  const page = await openProbed(site, 2);
  await page.drop(...files);
  const { seconds } = await finished(page);
  const { peak } = await tabMegabytes(site);
  await site.close();
  const native = timeCommand("analyse", ...files, "--threads", "2");
  rows[`${performances} performances of ${8 * bars} notes`] = {
    "page (s)": rounded(seconds),
    "tab (MB)": peak,
    "command (s)": rounded(native.seconds),
    "command (MB)": native.megabytes,
  };
}
console.table(rows);
