// Plays notes and clicks through Web Audio, scheduling a little ahead of the clock.
import { clickTone, hertzOf, pianoTone } from "./piano.js";

/** A hidden tab's timers fire only once a second. */
const LOOKAHEAD_SECONDS = 1.3;
const TICK_MS = 100;
const START_DELAY_SECONDS = 0.08;
const DAMPER_SECONDS = 0.06;
/** Each synthesised tone also serves its two neighbours. */
const SEMITONES_PER_TONE = 3;
/** More than any pianist plays in one tick; a file that has more must not stall the page. */
const MOST_NOTES_PER_TICK = 300;

/**
 * The records of a flat array whose first field lies in [from, to).
 * @param {Float64Array} values
 * @param {number} stride
 * @param {number} from
 * @param {number} to
 */
function recordsBetween(values, stride, from, to) {
  const records = [];
  for (let i = 0; i < values.length && values[i] < to && records.length < MOST_NOTES_PER_TICK; i += stride)
    if (values[i] >= from) records.push(values.subarray(i, i + stride));
  return records;
}

/** One press of Play. Its "music time" runs on through the passes of a loop. */
class Playing {
  #output;
  #timer;
  #startedAt = Infinity;
  #scheduledTo;

  /**
   * @param {Instrument} instrument
   * @param {Sound} sound
   */
  constructor(instrument, sound) {
    this.instrument = instrument;
    this.sound = sound;
    this.#output = new GainNode(instrument.context);
    this.#output.connect(instrument.input);
    this.#scheduledTo = sound.start;
    // Synthesising the first tones takes time, which must pass before the clock is read.
    for (const [, , pitch] of recordsBetween(sound.notes, 4, sound.start, sound.start + 0.5))
      instrument.tone(pitch);
    this.#startedAt = instrument.context.currentTime + START_DELAY_SECONDS;
    this.#schedule();
    this.#timer = setInterval(() => this.#schedule(), TICK_MS);
  }

  stop() {
    clearInterval(this.#timer);
    this.#output.gain.setTargetAtTime(0, this.instrument.context.currentTime, 0.015);
    setTimeout(() => this.#output.disconnect(), 200);
  }

  /** The place now heard, in the performance's seconds; NaN after the end. */
  playhead() {
    const { context } = this.instrument;
    const { from, to, start, loop } = this.sound;
    const time = Math.max(this.#musicTime(context.currentTime - (context.outputLatency || 0)), start);
    return loop ? from + ((time - from) % (to - from)) : time < to ? time : NaN;
  }

  /** @param {number} clock */
  #musicTime(clock) {
    return this.sound.start + (clock - this.#startedAt) * this.sound.speed;
  }

  #schedule() {
    const { notes, clicks, from, to, start, speed, loop } = this.sound;
    const horizon = this.#musicTime(this.instrument.context.currentTime + LOOKAHEAD_SECONDS);
    const lastPass = loop ? Math.floor((horizon - from) / (to - from)) : 0;
    for (let pass = Math.floor((this.#scheduledTo - from) / (to - from)); pass <= lastPass; pass++) {
      const offset = pass * (to - from);
      const [first, end] = [Math.max(this.#scheduledTo - offset, from), Math.min(horizon - offset, to)];
      const clockOf = (/** @type {number} */ seconds) => this.#startedAt + (seconds + offset - start) / speed;
      for (const [onset, length, pitch, velocity] of recordsBetween(notes, 4, first, end))
        this.instrument.strike(
          this.#output,
          clockOf(onset),
          clockOf(Math.min(onset + length, to)),
          pitch,
          velocity,
        );
      for (const [seconds, downbeat] of recordsBetween(clicks, 2, first, end))
        this.instrument.click(this.#output, clockOf(seconds), downbeat === 1);
    }
    this.#scheduledTo = horizon;
  }
}

class Instrument {
  context = new AudioContext();
  input = new DynamicsCompressorNode(this.context, { threshold: -12, ratio: 8 });
  /** @type {Map<number, AudioBuffer>} */
  #tones = new Map();
  #click = clickTone();

  constructor() {
    this.input.connect(this.context.destination);
  }

  /** @param {number} pitch */
  tone(pitch) {
    const nearest = SEMITONES_PER_TONE * Math.round(pitch / SEMITONES_PER_TONE);
    const buffer = this.#tones.get(nearest) ?? pianoTone(nearest);
    this.#tones.set(nearest, buffer);
    return { buffer, detune: 100 * (pitch - nearest) };
  }

  /**
   * A harder stroke is louder and brighter.
   * @param {AudioNode} output
   * @param {number} start
   * @param {number} damped
   * @param {number} pitch
   * @param {number} velocity
   */
  strike(output, start, damped, pitch, velocity) {
    const force = velocity / 127;
    const source = new AudioBufferSourceNode(this.context, this.tone(pitch));
    const frequency = Math.min(
      1.5 * hertzOf(pitch) + 500 + 7000 * force ** 2,
      0.45 * this.context.sampleRate,
    );
    const level = new GainNode(this.context, { gain: 0.9 * force ** 1.8 });
    const release = Math.max(damped, start + 0.04);
    level.gain.setTargetAtTime(0, release, DAMPER_SECONDS);
    source
      .connect(new BiquadFilterNode(this.context, { frequency, Q: -3 }))
      .connect(level)
      .connect(output);
    source.start(start);
    source.stop(release + 6 * DAMPER_SECONDS);
  }

  /**
   * @param {AudioNode} output
   * @param {number} start
   * @param {boolean} downbeat
   */
  click(output, start, downbeat) {
    const source = new AudioBufferSourceNode(this.context, {
      buffer: this.#click,
      detune: downbeat ? 500 : 0,
    });
    source.connect(new GainNode(this.context, { gain: downbeat ? 0.7 : 0.45 })).connect(output);
    source.start(start);
  }
}

export class Player {
  /** @type {Instrument | undefined} Browsers allow sound only after the user has pressed something. */
  #instrument;
  /** @type {Playing | undefined} */
  #playing;

  /** @param {Sound} sound */
  play(sound) {
    this.stop();
    this.#instrument ??= new Instrument();
    this.#instrument.context.resume();
    this.#playing = new Playing(this.#instrument, sound);
  }

  stop() {
    this.#playing?.stop();
    this.#playing = undefined;
  }

  /** In the performance's seconds; NaN when nothing plays. */
  playhead() {
    return this.#playing?.playhead() ?? NaN;
  }
}
