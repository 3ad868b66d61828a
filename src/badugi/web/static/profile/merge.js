// What a browser has as a guest, and the offer to add that to the profile.
import { api, h, toast } from "../dom.js";
import { once } from "../waiting.js";
import { countOf } from "../words.js";

/**
 * "12 deals and 1 table", or "" for nothing.
 * @param {import("../server").GuestHoldings} held
 */
export function inWords({ deals, games, drills }) {
  const parts = [
    deals && countOf(deals),
    games && countOf(games, "table"),
    drills && countOf(drills, "drill"),
  ];
  return new Intl.ListFormat("en-GB").format(parts.filter((part) => part !== 0).map(String));
}

/**
 * A panel with the offer, or null if there is nothing to add.
 * @param {import("../server").GuestHoldings} held
 * @param {() => unknown} then Once they are added.
 * @param {HTMLElement} [decline]
 */
export function mergeOffer(held, then, decline) {
  if (!inWords(held)) return null;
  const merge = once(async () => {
    await api("/api/profile/merge", { body: {} });
    toast("They are in your profile now.");
    await then();
  });
  return h(
    "section",
    { class: "panel stack offer" },
    h("h2", {}, "Add this device's games?"),
    h("p", {}, `From before you signed in, this device has ${inWords(held)}.`),
    h(
      "p",
      { class: "muted small" },
      "If you leave them, they stay here, and come back when you sign out.",
    ),
    h(
      "div",
      { class: decline ? "row filled" : "row" },
      h("button", { class: "primary", onclick: merge }, "Add them to my profile"),
      decline,
    ),
  );
}
