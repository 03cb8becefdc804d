// The command's forms and exit statuses, with the build that has the sanitizers.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { data, needsData, root } from "../browser/driver.js";
import { midi, rowsOf, waltz, waltzes, write } from "../browser/fixtures.js";

const run = (...args) => spawnSync(join(root, "build/sanitize/agogic"), args, { encoding: "utf8" });

function output(...args) {
  const { status, stdout, stderr } = run(...args);
  assert.equal(status, 0, stderr);
  return stdout;
}

const numbers = (text) => rowsOf(text).map((row) => row.map(Number));

test("notes prints onset, length, pitch and velocity", () => {
  const notes = [
    [0.5, 0.25, 60, 50],
    [1.025, 1, 72, 127],
  ];
  assert.deepEqual(numbers(output("notes", ...write({ "a.mid": midi(notes) }))), notes);
});

test("beats prints an annotation as read, and each tracker finds a plain waltz's beats", () => {
  const played = waltz(0, 16, 0.08); // The paper's agents cannot follow much more.
  const [file, annotation] = write({ "a.mid": played.midi, "a.beats": played.text });
  assert.deepEqual(numbers(output("beats", annotation)), numbers(played.text));
  for (const options of [[], ["--tracker", "agents"], ["--tracker", "kalman"], ["--online"], ["--paper"]]) {
    const [estimate] = write({
      "b.txt": output("beats", file, ...options, "--start", played.beats.slice(0, 2).join()),
    });
    assert.ok(JSON.parse(output("evaluate", annotation, estimate)).f_measure > 0.9, String(options));
  }
});

test("evaluate gives a case worked by hand, and null where a measure is undefined", () => {
  const [reference, estimate, single] = write({
    "r.txt": "1\n2\n3\n4\n",
    "e.txt": "1\n2\n3.5\n",
    "s.txt": "1\n",
  });
  const measures = JSON.parse(output("evaluate", reference, estimate));
  assert.ok(Math.abs(measures.f_measure - 4 / 7) < 1e-9 && Math.abs(measures.rho - 400 / 7) < 1e-6);
  assert.equal(JSON.parse(output("evaluate", reference, single)).f_measure, null);
});

test("grid carries the one annotation to the other performances", () => {
  const files = [...waltzes(3), ...write({ "take1.beats": waltz(1).text })];
  const [header, ...rows] = rowsOf(output("grid", ...files), ",");
  assert.deepEqual(header, ["bar", "beat", "take0", "take1", "take2"]);
  assert.deepEqual(rows[4].map(Number), [2, 2, ...[0, 1, 2].map((pianist) => waltz(pianist).beats[4])]);
  assert.equal(output("grid", ...files.toReversed(), "--threads", "1"), output("grid", ...files));
});

test("a score gives its beats to the performances, and other music is set aside", needsData, () => {
  const piece = join(data, "asap/dev/Bach/Fugue/bwv_858");
  const { stdout, stderr } = run(
    "grid",
    join(piece, "VuV01M.mid"),
    ...waltzes(1),
    "--score",
    join(piece, "midi_score.mid"),
  );
  const [header, ...rows] = rowsOf(stdout, ",");
  const annotated = numbers(readFileSync(join(piece, "VuV01M_annotations.txt"), "utf8"));
  assert.deepEqual(header, ["bar", "beat", "VuV01M"]);
  assert.ok(
    annotated.filter(([seconds]) => rows.some((row) => Math.abs(row[2] - seconds) < 0.07)).length >
      0.95 * annotated.length,
  );
  assert.match(stderr, /take0\.mid: Set aside/);
});

test("analyse goes on past an unreadable file, and names it", () => {
  const files = [...waltzes(6, { annotated: true }), ...write({ "bad.mid": "MThd" })];
  const { status, stdout, stderr } = run(
    "analyse",
    ...files,
    "--phrase-beats",
    "6",
    "--clusters",
    "2",
    "--seed",
    "3",
  );
  assert.equal(status, 0);
  assert.match(stderr, /bad\.mid: /);
  const { labels, models, log_likelihood } = JSON.parse(stdout);
  assert.deepEqual(
    labels.map((row) => row.length),
    [8, 8, 8, 8, 8, 8],
  );
  assert.ok(labels.flat().every((label) => label === 1 || label === 2) && Number.isFinite(log_likelihood));
  assert.deepEqual(Object.keys(models), ["IM", "PM", "SM", "JM"]);
  assert.ok(Object.values(models).every(({ cross_entropy, kl }) => cross_entropy > kl && kl >= 0));
});

test("check's outputs over parts of a collection join into its output over the whole", () => {
  const files = waltzes(3, { annotated: true });
  const whole = output("check", dirname(files[0]));
  assert.equal(rowsOf(whole).length, 1 + 3);
  assert.equal(
    output("check", ...files.slice(0, 2)) + output("check", ...files.slice(2), "--no-header"),
    whole,
  );
});

test("a refusal exits with 1 and wrong usage with 2, and neither prints a result", () => {
  const [bad] = write({ "bad.mid": "not MIDI" });
  for (const [status, args] of [
    [1, ["notes", bad]],
    [1, ["beats", `${bad}x`]],
    [1, ["analyse", bad]],
    [2, []],
    [2, ["notes"]],
    [2, ["beats", bad, "--tracker", "x"]],
  ]) {
    const result = run(...args);
    assert.deepEqual([result.status, result.stdout], [status, ""], String(args));
    assert.match(result.stderr, status === 1 ? /bad\.mid/ : /--help/);
  }
});

test("every saved form reads as the same notes and beats", needsData, () => {
  for (const [name, folder, expected] of [
    ["notes", "midi", "notes.tsv"],
    ["beats", "beats", "beats.tsv"],
  ]) {
    const wanted = numbers(readFileSync(join(data, "forms", expected), "utf8"));
    for (const file of readdirSync(join(data, "forms", folder))) {
      const rows = numbers(output(name, join(data, "forms", folder, file)));
      assert.equal(rows.length, wanted.length, file);
      rows.forEach((row, i) =>
        row.forEach((value, j) => assert.ok(Math.abs(value - wanted[i][j]) < 0.002, file)),
      );
    }
  }
});
