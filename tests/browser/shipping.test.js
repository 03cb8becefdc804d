// The main job from the archive, unpacked elsewhere; and in Firefox.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { firefox } from "playwright-core";
import { serve } from "../../scripts/server.js";
import { command, launch, Page, root, scratch } from "./driver.js";
import { waltzes, write } from "./fixtures.js";

const run = (program, ...args) =>
  execFileSync(program, args, { encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });

const unpacked = scratch();
const archive = readdirSync(join(root, "build/package")).find((name) => name.endsWith(".tar.gz"));
run("tar", "-xf", join(root, "build/package", archive), "-C", unpacked, "--strip-components=1");

async function checkMainJob(t, browser) {
  const server = await serve(unpacked, 0);
  t.after(() => browser.close().then(server.close));
  const files = waltzes(6);
  const context = await browser.newContext();
  context.setDefaultTimeout(120_000);
  const page = await Page.open(context, `${server.address}site/`);
  await page.tab.locator("#pick-files").setInputFiles(files);
  await page.ready();
  const { models } = JSON.parse(command("analyse", ...files));
  assert.equal(
    (await page.table("Model scores (bits)"))[0][1].slice(0, 4),
    models.IM.cross_entropy.toFixed(2),
  );
  return page;
}

test("the archive's site does the main job", async (t) => {
  await checkMainJob(t, await launch());
});

test("the archive's command runs with no toolchain, and the notices are beside it", () => {
  const { stdout } = spawnSync(join(unpacked, "bin/agogic"), ["analyse", ...waltzes(6)], { env: {} });
  assert.equal(JSON.parse(stdout).labels.length, 6);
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
  const files = waltzes(6);
  const expected = JSON.parse(command("analyse", ...files)).log_likelihood;
  assert.ok(Math.abs(run(join(build, "outside"), ...files) - expected) < 1e-3);
});

const firefoxPath = process.env.AGOGIC_FIREFOX;

test("the main job passes in Firefox", { skip: !firefoxPath && "AGOGIC_FIREFOX is not set" }, async (t) => {
  const options = {
    channel: "moz-firefox",
    executablePath: firefoxPath,
    headless: !process.env.DISPLAY,
    firefoxUserPrefs: { "webgl.force-enabled": true },
  };
  const page = await checkMainJob(t, await firefox.launch(options));
  await page.screenshot("firefox");
});
