/** The table's few sounds, made on the spot. */

import { prefers } from "./preferences.js";

const TUNES = { turn: [660, 880], hurry: [1040], chinchon: [523, 659, 784, 1047, 1319] };
const NOTE_SECONDS = 0.11;

/** @type {AudioContext | null} */
let audio = null;

// Browsers allow sound only after a touch or a key.
for (const type of ["pointerup", "keydown"]) {
  addEventListener(type, () => {
    audio ??= new AudioContext();
    audio.resume();
  });
}

/** @param {keyof typeof TUNES} tune */
export function sound(tune) {
  if (navigator.userActivation?.hasBeenActive) audio ??= new AudioContext();
  if (!audio || !prefers("sound")) return;
  for (const [index, frequency] of TUNES[tune].entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.18, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 3 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 3 * NOTE_SECONDS);
  }
}
