// A piano's tone by additive synthesis: slightly stretched partials of two detuned strings, each partial
// dying away at its own rate, and the knock of the hammer. The constants are typical of the
// instrument, not fitted to a recording.

const SAMPLE_RATE = 22050;
const MOST_PARTIALS = 14;
/** The hammer strikes about an eighth of the way along the string, which weakens every eighth partial. */
const STRIKE_POINT = 0.12;

/**
 * Adds a decaying sine, by the recurrence of a damped oscillator.
 * @param {Float32Array} samples
 * @param {number} hertz
 * @param {number} amplitude
 * @param {number} decaySeconds
 */
function addPartial(samples, hertz, amplitude, decaySeconds) {
  const angle = (2 * Math.PI * hertz) / SAMPLE_RATE;
  const radius = Math.exp(-1 / (decaySeconds * SAMPLE_RATE));
  const feedback = 2 * radius * Math.cos(angle);
  const audible = Math.min(samples.length, 7 * decaySeconds * SAMPLE_RATE);
  let before = 0;
  let now = amplitude * radius * Math.sin(angle);
  for (let i = 1; i < audible; i++) {
    samples[i] += now;
    const next = feedback * now - radius * radius * before;
    before = now;
    now = next;
  }
}

/** @param {Float32Array<ArrayBuffer>} samples */
function toBuffer(samples) {
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATE });
  buffer.copyToChannel(samples, 0);
  return buffer;
}

/** @param {number} pitch */
export const hertzOf = (pitch) => 440 * 2 ** ((pitch - 69) / 12);

/** @param {number} pitch A MIDI number. */
export function pianoTone(pitch) {
  const sustain = Math.min(2.6 * 2 ** ((48 - pitch) / 22), 3.5);
  const samples = new Float32Array(Math.ceil(Math.min(0.6 + 2.5 * sustain, 7) * SAMPLE_RATE));
  const inharmonicity = 0.0002 * 2 ** ((pitch - 48) / 12);
  for (let n = 1; n <= MOST_PARTIALS; n++) {
    const hertz = n * hertzOf(pitch) * Math.sqrt(1 + inharmonicity * (n * n - 1));
    if (hertz > 0.4 * SAMPLE_RATE) break;
    // The soundboard radiates little below 100 Hz.
    const amplitude =
      (Math.abs(Math.sin(Math.PI * n * STRIKE_POINT)) / n ** 1.7) * (hertz / Math.hypot(hertz, 110));
    const decay = sustain / (1 + 0.22 * (n - 1));
    addPartial(samples, hertz * 0.9995, 0.65 * amplitude, decay / 4);
    addPartial(samples, hertz * 1.0005, 0.35 * amplitude, decay);
  }
  for (const hertz of [95, 170, 310]) addPartial(samples, hertz, 0.03, 0.025);
  const [attack, fade] = [0.003 * SAMPLE_RATE, 0.3 * samples.length];
  for (let i = 0; i < samples.length; i++) samples[i] *= Math.min(1, i / attack, (samples.length - i) / fade);
  return toBuffer(samples);
}

/** A wood block. */
export function clickTone() {
  const samples = new Float32Array(0.08 * SAMPLE_RATE);
  addPartial(samples, 1500, 0.6, 0.012);
  addPartial(samples, 3900, 0.25, 0.006);
  return toBuffer(samples);
}
