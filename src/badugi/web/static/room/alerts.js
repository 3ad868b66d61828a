// Telling a player who is not looking: a sound, the tab's title, and speech.
import { byId, h } from "../dom.js";
import { recall } from "./memory.js";

/** @type {AudioContext | undefined} */
let audio;
let announced = "";

/**
 * @param {import("./types.js").State} state
 * @param {string} turn The words for the player's turn, or nothing if it is not theirs.
 */
export function alertPlayer({ table, deal, log, chat }, turn) {
  const isFirst = !byId("speech").hasChildNodes();
  const lines = [
    ...(log?.afresh ? [`Deal ${deal?.number}`] : []),
    ...(log?.lines ?? []).map((line) => line.text),
    ...(isFirst ? [] : chat).map(({ name, text }) => (name ? `${name} says: ${text}` : text)),
  ];
  if (turn && announced !== deal?.turn) {
    announced = deal?.turn ?? "";
    lines.push(turn);
    if (recall("sound", true)) chime();
  }
  const speech = byId("speech");
  speech.append(...lines.map((line) => h("p", {}, line)));
  while (speech.childElementCount > 30) speech.firstElementChild?.remove();
  document.title = turn ? "● Your turn · Badugi" : `${table.name} · Badugi`;
}

function chime() {
  if (navigator.userActivation?.hasBeenActive === false) return; // the browser would refuse
  audio ??= new AudioContext();
  audio.resume();
  for (const [nth, frequency] of [660, 880].entries()) {
    const start = audio.currentTime + 0.09 * nth;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.1, start).exponentialRampToValueAtTime(0.001, start + 0.3);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.3);
  }
}

// Safari lets a page make sound only if that begins with a touch.
addEventListener(
  "click",
  () => {
    audio ??= new AudioContext();
    audio.resume();
  },
  { once: true },
);
