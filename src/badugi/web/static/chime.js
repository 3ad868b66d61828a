// The one sound of the site, which calls a player who is not looking.
import { recall, remember } from "./memory.js";

const CHIME_HERTZ = [660, 880];
/** All of a player's tabs hear of their turn, and one chime is enough. */
const ECHO_MS = 500;

/** @type {AudioContext | undefined} */
let audio;

/** Silent if the player has turned the sound off. */
export function chime() {
  if (navigator.userActivation?.hasBeenActive === false) return; // the browser would refuse
  if (!recall("sound", true) || Math.abs(Date.now() - recall("chimed", 0)) < ECHO_MS) return;
  remember("chimed", Date.now());
  const output = wakeAudio();
  for (const [nth, frequency] of CHIME_HERTZ.entries()) {
    const start = output.currentTime + 0.09 * nth;
    const tone = new OscillatorNode(output, { frequency });
    const volume = new GainNode(output, { gain: 0 });
    volume.gain.setValueAtTime(0.1, start).exponentialRampToValueAtTime(0.001, start + 0.3);
    tone.connect(volume).connect(output.destination);
    tone.start(start);
    tone.stop(start + 0.3);
  }
}

/** Safari lets a page make sound only if that begins with a touch. */
export function prepareChime() {
  addEventListener("click", wakeAudio, { once: true });
}

function wakeAudio() {
  audio ??= new AudioContext();
  audio.resume();
  return audio;
}
