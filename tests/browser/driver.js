// Drives the built page in Chromium as a user would: real drops, and real clicks on the canvas. Controls are
// found, and results read, through the page's own accessible mirror.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { serve } from "../../scripts/server.js";

export const root = join(import.meta.dirname, "../..");
export const data = process.env.AGOGIC_DATA;
export const needsData = { skip: !data && "AGOGIC_DATA is not set" };
const PATIENCE_MS = 120_000;

export const scratch = () => mkdtempSync(join(tmpdir(), "agogic-"));

export const command = (...args) =>
  execFileSync(join(root, "build/native/agogic"), args, {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "pipe"],
  });

export function launch(args = []) {
  return chromium.launch({
    executablePath:
      process.env.AGOGIC_CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...args],
  });
}

/** A browser, and a server that has the site under a sub-path. */
export async function start() {
  const [browser, server] = await Promise.all([launch(), serve(join(root, "build"), 0)]);
  const address = `${server.address}site/`;
  return {
    address,
    browser,
    /** A page with storage of its own, closed at the end of the test. It fails the test on any script error. */
    async open(test, { hash = "", prepare, ...options } = {}) {
      const context = await browser.newContext({
        viewport: { width: 1280, height: 800 },
        serviceWorkers: "block",
        ...options,
      });
      context.setDefaultTimeout(PATIENCE_MS);
      const errors = [];
      context.on("weberror", (error) => errors.push(error.error()));
      test?.after(async () => {
        await context.close();
        if (errors.length > 0) throw errors[0];
      });
      await prepare?.(context);
      return Page.open(context, address + hash);
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

export class Page {
  static async open(context, address) {
    const page = new Page();
    page.tab = await context.newPage();
    await page.tab.goto(address);
    await page.control("About").waitFor({ state: "attached" });
    return page;
  }

  control(name, role = "button") {
    return this.tab.locator("#mirror").getByRole(role, { name, exact: true }).first();
  }

  frames(count = 4) {
    return this.tab.evaluate(async (frames) => {
      for (let i = 0; i < frames; i++) await new Promise(requestAnimationFrame);
    }, count);
  }

  async ready() {
    await this.frames();
    await this.tab.waitForTimeout(250); // The page shows that it is busy only with its next frame of progress.
    await this.says("Ready.");
    await this.frames();
  }

  says(text) {
    return this.tab.locator("#mirror").getByText(text).first().waitFor({ state: "attached" });
  }

  text() {
    return this.tab.locator("#mirror").textContent();
  }

  async drop(...files) {
    const session = await this.tab.context().newCDPSession(this.tab);
    for (const type of ["dragEnter", "dragOver", "drop"])
      await session.send("Input.dispatchDragEvent", {
        type,
        x: 300,
        y: 300,
        data: { items: [], files, dragOperationsMask: 1 },
      });
  }

  /** A real click where the control is drawn. Focusing it first scrolls it into view. */
  async click(name, role = "button") {
    const control = this.control(name, role);
    await control.focus();
    await this.frames();
    await control.blur();
    const { x, y, width, height } = await control.boundingBox();
    await this.tab.mouse.click(x + width / 2, y + height / 2);
    await this.frames();
  }

  /** Drags along a figure's x axis, which starts at 0 after a `margin` of lines of 16 pixels. */
  async dragAlong(figure, { margin, span }, from, to) {
    const { x, y, width, height } = await this.control(figure, "img").boundingBox();
    const at = (value) => [x + 16 * margin + (value / span) * (width - 16 * (margin + 0.6)), y + height / 2];
    await this.tab.mouse.move(...at(from));
    await this.tab.mouse.down();
    await this.frames();
    await this.tab.mouse.move(...at(to), { steps: 3 });
    await this.frames();
    await this.tab.mouse.up();
  }

  async set(name, value) {
    const field = this.control(name, "spinbutton");
    await field.fill(String(value));
    await field.press("Enter");
    await field.blur();
    await this.frames();
  }

  async choose(name, option) {
    const select = this.control(name, "combobox");
    await select.evaluate((element, wanted) => {
      element.selectedIndex = [...element.options].findIndex(({ text }) => text.startsWith(wanted));
      if (element.selectedIndex < 0) throw new Error(`No option ${wanted}`);
      element.dispatchEvent(new Event("change"));
    }, option);
    await this.frames();
  }

  async press(...keys) {
    for (const key of keys) {
      await this.tab.keyboard.press(key);
      await this.frames();
    }
  }

  /** Rows of cells, without the header. */
  table(name) {
    return this.control(name, "table").evaluate((table) =>
      [...table.rows].slice(1).map((row) => [...row.cells].map((cell) => cell.textContent)),
    );
  }

  async save(name) {
    const [download] = await Promise.all([this.tab.waitForEvent("download"), this.click(name)]);
    const path = join(scratch(), download.suggestedFilename());
    await download.saveAs(path);
    return { path, bytes: readFileSync(path), text: readFileSync(path, "utf8") };
  }

  async example() {
    await this.click("Try an example");
    await this.ready();
  }

  /** Kept in build/screenshots, to be looked at. */
  async screenshot(name) {
    mkdirSync(join(root, "build/screenshots"), { recursive: true });
    await this.tab.screenshot({ path: join(root, "build/screenshots", `${name}.png`) });
  }
}
