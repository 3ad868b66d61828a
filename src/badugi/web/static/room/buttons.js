// The buttons under a table, which the trainer and a tournament's pages have too.
import { cardInline } from "../cards.js";
import { fill, h, update } from "../dom.js";
import { chips } from "../words.js";

/** @typedef {import("../dom.js").Child} Child */

/**
 * A button, as data. It has `press` or, if it is a link, `href`.
 * @typedef {object} Button
 * @property {string} label
 * @property {() => unknown} [press]
 * @property {string} [href]
 * @property {string} [key] The key that presses it too.
 * @property {string[]} [cards] Shown after the label.
 * @property {"primary" | "call" | "plan" | "bad"} [look]
 * @property {boolean} [pressed] Only for a toggle.
 * @property {boolean} [disabled]
 */

/** @param {Button} button */
export function buttonOf({ label, press, href, key, cards = [], look, pressed, disabled }) {
  if (href) return h("a", { class: `button ${look ?? ""}`, href }, label);
  const attributes = {
    class: look,
    disabled,
    "aria-pressed": pressed,
    "aria-label": look === "plan" ? `${label}, when my turn comes` : null,
    onclick: () => press?.(),
  };
  const content = [label, ...cards.flatMap((card) => [" ", cardInline(card)])];
  return key ? keyed(content, key, attributes) : h("button", attributes, content);
}

/**
 * Keep an element filled with these buttons, leaving out those that are false or null.
 * @param {Element} node
 * @param {(Button | false | null)[]} buttons
 */
export function renderButtons(node, buttons) {
  update(node, buttons, () => buttons.map((button) => button && buttonOf(button)));
}

/**
 * A button that a key presses too.
 * @param {Child | Child[]} label
 * @param {string} key
 * @param {import("../dom.js").Attributes} attributes
 */
export function keyed(label, key, attributes) {
  const hint = h("kbd", { "aria-hidden": true }, key);
  const text = h("span", { class: "label" }, label);
  return h("button", { ...attributes, "aria-keyshortcuts": key }, text, hint);
}

/**
 * Whether a key is meant for the page, and not for a field, a dialog or the browser.
 * @param {KeyboardEvent} event
 */
export function isShortcut({ target, ctrlKey, metaKey, altKey, repeat }) {
  const isTyping = target instanceof Element && target.matches("input:not([type=range])");
  const isModified = ctrlKey || metaKey || altKey || repeat;
  return !isTyping && !isModified && !document.querySelector("dialog[open]");
}

/**
 * The button that a key presses, if any.
 * @param {KeyboardEvent} event
 */
export function buttonForKey(event) {
  if (!isShortcut(event) || !/^\w$/.test(event.key)) return null;
  const button = document.querySelector(`[aria-keyshortcuts="${event.key}" i]`);
  return button instanceof HTMLElement && !button.closest("[hidden]") ? button : null;
}

/**
 * The button that bets, and the presets, slider and box that set its amount.
 * @param {import("../server").RaiseOffer} wager
 * @param {(to: number) => void} bet
 */
export function wagerControls({ verb, least, most, presets }, bet) {
  let to = least;
  const button = keyed(`${verb} ${chips(to)}`, "R", { class: "primary", onclick: () => bet(to) });
  if (least === most) return { button, sizes: null };

  const range = { min: least, max: most, value: least };
  const slider = h("input", { type: "range", ...range, "aria-label": "Size of the bet" });
  const box = h("input", {
    type: "number",
    ...range,
    inputmode: "numeric",
    "aria-label": "Amount",
  });
  const choices = presets.map((preset) =>
    h("button", { onclick: () => set(preset.to) }, preset.name),
  );

  /**
   * @param {number} amount
   * @param {HTMLInputElement} [source] Is left as it is, since somebody is typing in it.
   */
  function set(amount, source) {
    to = Math.min(Math.max(Math.round(amount) || least, least), most);
    for (const input of [slider, box]) if (input !== source) input.value = String(to);
    for (const [at, choice] of choices.entries())
      choice.ariaPressed = String(presets[at].to === to);
    fill(/** @type {Element} */ (button.firstElementChild), `${verb} ${chips(to)}`);
  }
  for (const input of [slider, box]) input.oninput = () => set(input.valueAsNumber, input);
  box.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    if (box.valueAsNumber === to) bet(to);
    else set(to);
  };
  set(least);
  const row = h("div", { class: "segments" }, choices);
  return { button, sizes: h("div", { class: "sizes" }, row, slider, box) };
}

/**
 * A deal's review. It opens beside the table, so that the game goes on.
 * @param {string} tableId
 * @param {number} deal
 */
export function reviewLink(tableId, deal) {
  const href = `/review/room/${tableId}/${deal}`;
  return h("a", { class: "button", href, target: "_blank" }, "Review");
}
