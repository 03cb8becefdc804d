// The main job from the archive, unpacked elsewhere; and in Firefox.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { serve } from "../../scripts/server.js";
import { command, launch, Page, root, scratch } from "./driver.js";
import { waltzes, write } from "./fixtures.js";

const run = (program, ...args) =>
  execFileSync(program, args, { encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });

const unpacked = scratch();
const archive = readdirSync(join(root, "build/package")).find((name) => name.endsWith(".tar.gz"));
run("tar", "-xf", join(root, "build/package", archive), "-C", unpacked, "--strip-components=1");

const takes = waltzes(6);
const printed = JSON.parse(command("analyse", ...takes));
const independentBits = printed.models.IM.cross_entropy.toFixed(2);

async function siteFor(t, browser) {
  const server = await serve(unpacked, 0);
  t.after(() => browser.close().then(server.close));
  return `${server.address}site/`;
}

test("the archive's site does the main job", async (t) => {
  const browser = await launch();
  const page = await Page.open(await browser.newContext(), await siteFor(t, browser));
  await page.tab.locator("#pick-files").setInputFiles(takes);
  await page.ready();
  assert.equal((await page.table("Model scores (bits)"))[0][1].slice(0, 4), independentBits);
});

test("the archive's command runs with no toolchain, and the notices are beside it", () => {
  const { stdout } = spawnSync(join(unpacked, "bin/agogic"), ["analyse", ...takes], { env: {} });
  assert.deepEqual(JSON.parse(stdout), printed);
  const notices = readFileSync(join(unpacked, "NOTICES.txt"), "utf8");
  for (const name of ["Dear ImGui", "eigen", "pugixml", "zlib", "plex", "idb"])
    assert.ok(notices.includes(name), name);
});

test("an outside CMake project does the main job with agogic::core", () => {
  const [project] = write({
    "CMakeLists.txt": `cmake_minimum_required(VERSION 3.25)
      project(outside CXX)
      find_package(agogic 0.1 REQUIRED)
      add_executable(outside main.cpp)
      target_link_libraries(outside agogic::core -static-libstdc++)`,
    "main.cpp": `#include <core/beats/tracking.hpp>
      #include <core/grid/building.hpp>
      #include <core/io/collection.hpp>
      #include <core/timing/timing.hpp>
      #include <fstream>
      #include <iostream>
      int main(int count, char** paths) {
        std::vector<agogic::Document> documents;
        for (int i = 1; i < count; ++i) {
          std::ifstream file(paths[i], std::ios::binary);
          documents.push_back(agogic::read_documents({paths[i], {std::istreambuf_iterator<char>(file), {}}})[0]);
        }
        const auto track = [](const agogic::Performance& played) { return agogic::track(*played.sequence); };
        const auto built = agogic::build_grid(agogic::collect(documents).performances, {}, track);
        std::cout << agogic::analyse_timing(built.grid).log_likelihood;
      }`,
  });
  const build = scratch();
  run(
    "cmake",
    "-S",
    dirname(project),
    "-B",
    build,
    "-G",
    "Ninja",
    "-DCMAKE_CXX_COMPILER=clang++",
    `-DCMAKE_PREFIX_PATH=${unpacked}`,
    "-DCMAKE_CXX_SCAN_FOR_MODULES=OFF",
  );
  run("cmake", "--build", build);
  assert.ok(Math.abs(run(join(build, "outside"), ...takes) - printed.log_likelihood) < 1e-3);
});

const firefoxPath = process.env.AGOGIC_FIREFOX;

// Playwright drives only its own build of Firefox; Puppeteer drives the one that users have.
test("the main job passes in Firefox", { skip: !firefoxPath && "AGOGIC_FIREFOX is not set" }, async (t) => {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: firefoxPath,
    headless: false,
    defaultViewport: { width: 1280, height: 800 },
    extraPrefsFirefox: { "webgl.force-enabled": true },
  });
  const tab = await browser.newPage();
  tab.setDefaultTimeout(120_000);
  await tab.goto(await siteFor(t, browser));
  await tab.waitForSelector("#mirror button");
  await (await tab.$("#pick-files")).uploadFile(...takes);
  const cell = await tab.waitForSelector('table[aria-label="Model scores (bits)"] td');
  assert.equal(await cell.evaluate(({ textContent }) => textContent.slice(0, 4)), independentBits);
  assert.doesNotMatch(await tab.$eval("#mirror", ({ textContent }) => textContent), /not keeping/);
  await tab.screenshot({ path: join(root, "build/screenshots/firefox.png") });
});
