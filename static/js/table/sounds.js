/** The table's sounds, made on the spot: cards are filtered noise, and tunes are plain notes. */

import { FLIGHT_MS } from "./board/flights.js";
import { cuesFor } from "./cues.js";
import { prefers } from "./preferences.js";

/** @import { State } from "./protocol.js" */

/**
 * @typedef {object} Stroke
 * @property {number} hertz a note's pitch, or the middle of a noise
 * @property {number} seconds
 * @property {number} volume
 * @property {number} [at] seconds after the sound begins
 * @property {number} [swell] seconds until it is loudest
 * @property {boolean} [isNoise]
 */

const NOTE_SECONDS = 0.11;

/**
 * @param {number[]} notes
 * @param {number} volume
 * @returns {Stroke[]}
 */
function tune(notes, volume = 0.18) {
  const seconds = 3 * NOTE_SECONDS;
  return notes.map((hertz, index) => ({ hertz, seconds, volume, at: index * NOTE_SECONDS }));
}

/** @param {number} at */
const flick = (at) => ({ hertz: 3400 - 900 * at, seconds: 0.06, volume: 0.2, at, isNoise: true });
/** @param {number} at */
const knock = (at) => [
  { hertz: 190, seconds: 0.1, volume: 0.16, at },
  { hertz: 700, seconds: 0.05, volume: 0.4, at, isNoise: true },
];

/** @satisfies {Record<string, Stroke[]>} */
const SOUNDS = {
  deal: Array.from({ length: 7 }, (_, card) => flick(card * 0.07)),
  draw: [{ hertz: 2600, seconds: 0.2, swell: 0.07, volume: 0.12, isNoise: true }],
  discard: [
    { hertz: 1500, seconds: 0.08, volume: 0.35, isNoise: true },
    { hertz: 150, seconds: 0.06, volume: 0.06 },
  ],
  close: [...knock(0), ...knock(0.14)],
  win: tune([392, 523, 659, 784], 0.1),
  turn: tune([660, 880]),
  hurry: tune([1040]),
  chinchon: tune([523, 659, 784, 1047, 1319]),
};

/** @typedef {keyof typeof SOUNDS} Sound */

/** @type {AudioContext | null} */
let audio = null;

// Browsers allow sound only after a touch or a key.
for (const type of ["pointerup", "keydown"]) {
  addEventListener(type, () => {
    audio ??= new AudioContext();
    audio.resume();
  });
}

/** @param {State} state */
export function soundMoves(state) {
  if (document.hidden) return;
  for (const [index, cue] of cuesFor(state).entries()) sound(cue, (index * FLIGHT_MS) / 1000);
}

/**
 * @param {Sound} name
 * @param {number} delay in seconds
 */
export function sound(name, delay = 0) {
  if (navigator.userActivation?.hasBeenActive) audio ??= new AudioContext();
  if (!audio || !prefers("sound")) return;
  for (const stroke of SOUNDS[name]) play(audio, stroke, audio.currentTime + delay);
}

/**
 * @param {BaseAudioContext} context
 * @param {Stroke} stroke
 * @param {number} from
 */
function play(context, { hertz, seconds, volume, at = 0, swell = 0.004, isNoise }, from) {
  const start = from + at;
  const source = isNoise
    ? noise(context, seconds)
    : new OscillatorNode(context, { frequency: hertz, type: "triangle" });
  const tone = isNoise
    ? source.connect(new BiquadFilterNode(context, { type: "bandpass", frequency: hertz, Q: 0.9 }))
    : source;
  const loudness = new GainNode(context, { gain: 0 });
  loudness.gain.setValueAtTime(0, start);
  loudness.gain.linearRampToValueAtTime(volume, start + swell);
  loudness.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  tone.connect(loudness).connect(context.destination);
  source.start(start);
  source.stop(start + seconds);
}

/**
 * @param {BaseAudioContext} context
 * @param {number} seconds
 */
function noise(context, seconds) {
  const { sampleRate } = context;
  const buffer = new AudioBuffer({ length: Math.ceil(seconds * sampleRate), sampleRate });
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1),
    0,
  );
  return new AudioBufferSourceNode(context, { buffer });
}
