// Small files made on the spot, so that the tests need no data set.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "./driver.js";

/** A type 0 file in which a tick is a millisecond. Each note is [onset, length, pitch, velocity]. */
export function midi(notes) {
  const events = notes
    .flatMap(([onset, length, pitch, velocity]) => [
      [Math.round(onset * 1000), pitch, velocity],
      [Math.round((onset + length) * 1000), pitch, 0],
    ])
    .sort((a, b) => a[0] - b[0]);
  const track = events.flatMap(([tick, pitch, velocity], i) => {
    const delta = tick - (events[i - 1]?.[0] ?? 0);
    return [0x80 | (delta >> 14), 0x80 | ((delta >> 7) & 127), delta & 127, 0x90, pitch, velocity];
  });
  const header = Buffer.from("MThd\0\0\0\x06\0\0\0\x01\x01\xf4MTrk\0\0\0\0", "latin1");
  header.writeUInt32BE(track.length + 4, 18);
  return Buffer.concat([header, Buffer.from(track), Buffer.from([0, 0xff, 0x2f, 0])]);
}

/** One pianist's waltz: a bass note and two chords a bar under a wandering tune, most phrases slowing down and some speeding up. */
export function waltz(pianist = 0, bars = 16, rubato = 0.3) {
  const notes = [];
  const beats = [];
  let [time, seed] = [1, 7];
  for (let beat = 0; beat <= 3 * bars; beat++) {
    seed = (seed * 75 + 74) % 65537;
    const root = [48, 53, 55, 48, 45, 50, 43][Math.floor(beat / 3) % 7];
    const left =
      beat % 3 === 0 ? [[time, 0.9, root - 12, 85]] : [4, 7].map((step) => [time, 0.2, root + step, 50]);
    notes.push(...left, [time, 0.35, 67 + (seed % 14), beat % 3 === 0 ? 90 : 65]);
    beats.push(Math.round(time * 1000) / 1000);
    const direction = (pianist + Math.floor(beat / 12) ** 2) % 3 === 0 ? -1 : 1;
    time +=
      (0.48 + 0.004 * (pianist % 20)) *
      (1 + direction * rubato * ((beat % 12) / 11 - 0.5) + 0.025 * Math.sin(beat * (pianist + 2.3)));
  }
  return {
    midi: midi(notes),
    beats,
    text: beats.map((seconds, i) => `${seconds}\t${(i % 3) + 1}\n`).join(""),
  };
}

/** Writes { name: contents } into a new folder, and returns the paths. */
export function write(files) {
  const folder = scratch();
  return Object.entries(files).map(([name, contents]) => {
    writeFileSync(join(folder, name), contents);
    return join(folder, name);
  });
}

export function waltzes(count, { annotated = false, bars } = {}) {
  const files = {};
  for (let pianist = 0; pianist < count; pianist++) {
    const played = waltz(pianist, bars);
    files[`take${pianist}.mid`] = played.midi;
    if (annotated) files[`take${pianist}.beats`] = played.text;
  }
  return write(files);
}

export const rowsOf = (text, separator = "\t") =>
  text
    .trim()
    .split("\n")
    .map((line) => line.split(separator));
