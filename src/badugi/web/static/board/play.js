// Playing on from a spot against the bots. The server keeps nothing: it is sent every action so far.
import { api, closeDialog, fill, h, openDialog, reason } from "../dom.js";
import { Felt } from "../felt.js";
import { placesOf } from "../review/moves.js";
import { once } from "../waiting.js";
import { search } from "./address.js";
import { faultLine } from "./forms.js";

/** @typedef {import("../server").PlayedOn} PlayedOn */
/** @typedef {import("../server").Chosen} Chosen */

const PACE = 550; // ms for each of the bots' actions

/**
 * @param {import("../server").BoardSpot} spot
 * @param {import("./address.js").Go} go
 */
export function openPlay(spot, go) {
  const felt = new Felt(h("div"));
  const [fault, says] = [faultLine(), h("p", { class: "says", role: "status" })];
  const controls = h("div", { class: "controls" });
  let seed = 0;
  /** @type {Chosen[]} */
  let actions = [];

  const act = once(async (/** @type {Chosen[]} */ all, /** @type {number} */ dealtBy = seed) => {
    try {
      const body = { seed: dealtBy, actions: all };
      const played = await api(`/api/board/play?${search(spot.address)}`, { body });
      [seed, actions] = [dealtBy, all];
      fill(fault);
      await show(played);
    } catch (error) {
      fill(fault, reason(error));
    }
  });
  const deal = () => act([], Math.floor(Math.random() * 2 ** 40));

  /**
   * @param {PlayedOn} played
   * @param {import("../server").Scene} scene
   * @param {import("../felt.js").Picker} [picker]
   */
  function draw(played, scene, picker) {
    felt.draw({ places: placesOf(scene, played.seat), scene, deal: seed, picker });
  }

  /** @param {PlayedOn} played */
  async function show(played) {
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const last = played.scenes[played.scenes.length - 1];
    fill(controls);
    fill(says);
    for (const scene of played.scenes) {
      draw(played, scene);
      const isWatching = scene !== last && scene.seats[played.seat].live && !isStill;
      if (isWatching) await new Promise((waited) => setTimeout(waited, PACE));
    }
    if (played.result) offerEnding(played);
    else if (played.usual) offerDraw(played, last, played.usual);
    else offerBets(played);
    controls.querySelector("button")?.focus({ preventScroll: true });
  }

  /** @param {PlayedOn} played */
  function offerBets({ offers }) {
    const buttons = offers.map(({ label, action, to }) => {
      const onclick = () => act([...actions, /** @type {Chosen} */ ({ action, to })]);
      return h("button", { "data-action": action, onclick }, label);
    });
    fill(says, "Your turn. Amounts are in big blinds.");
    fill(controls, buttons);
  }

  /**
   * @param {PlayedOn} played
   * @param {import("../server").Scene} scene
   * @param {string[]} usual
   */
  function offerDraw(played, scene, usual) {
    const chosen = [...usual];
    const onclick = () =>
      act([...actions, /** @type {Chosen} */ ({ action: "draw", cards: chosen })]);
    const button = h("button", { class: "primary", onclick });
    const mark = () => {
      draw(played, scene, { chosen, toggle });
      fill(button, chosen.length ? `Draw ${chosen.length}` : "Stand pat");
    };
    /** @param {string} card */
    function toggle(card) {
      if (chosen.includes(card)) chosen.splice(chosen.indexOf(card), 1);
      else chosen.push(card);
      mark();
    }
    mark();
    fill(says, "Choose the cards to throw.");
    fill(controls, button);
  }

  /** @param {PlayedOn} played */
  function offerEnding({ result, address }) {
    const study = once(async () => (await go(address, fault)) && closeDialog());
    fill(says, result);
    fill(
      controls,
      h("button", { class: "primary", onclick: deal }, "Play it again"),
      h("button", { onclick: () => study() }, "Study this line"),
    );
  }

  const table = h("div", { class: "felt-box" }, felt.root);
  openDialog("Play on against the bots", table, fault, says, controls).classList.add(
    "wide",
    "play",
  );
  fill(says, "Dealing the others hands from their ranges…");
  deal();
}
