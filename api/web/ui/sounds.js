// Short sounds, synthesized so that they take no request.

import { browserShelf } from "../client/storage.js";
import { useEffect, useRef } from "../vendor/hooks.js";

/** The notes of each sound, in hertz. */
const SOUNDS = { turn: [523, 784], star: [784, 988, 1319], sand: [440, 330], tick: [880] };
const NOTE_SECONDS = 0.09;

/** @type {AudioContext | undefined} */
let audio;

export const soundsOn = () => browserShelf.get("sounds", true);

/** @param {boolean} on */
export const setSoundsOn = (on) => browserShelf.set("sounds", on);

/** Lets sounds play from here on. Browsers allow that only during a tap or a key press. */
export function unlockSounds() {
  if (!soundsOn()) return;
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
}

/** @param {keyof typeof SOUNDS} name */
function playSound(name) {
  if (!audio || !soundsOn()) return;
  for (const [index, frequency] of SOUNDS[name].entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const end = start + 2 * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, end);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(end);
  }
}

/**
 * Plays a sound each time that a count goes up.
 * @param {keyof typeof SOUNDS} name @param {number} count @param {boolean} [wanted]
 */
export function useSoundOnRise(name, count, wanted = true) {
  const last = useRef(count);
  useEffect(() => {
    if (wanted && count > last.current) playSound(name);
    last.current = count;
  }, [count]);
}
