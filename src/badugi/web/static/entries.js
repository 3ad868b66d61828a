// Lists in which each entry has a button, and the question that such a button may ask.
import { closeDialog, h, openDialog } from "./dom.js";
import { form } from "./room/forms.js";

/** @typedef {import("./dom.js").Child} Child */

/**
 * An item of a `<ul class="entries">`.
 * @param {Child | Child[]} title
 * @param {string} about
 * @param {Child} control
 */
export function line(title, about, control) {
  const words = h("p", {}, h("b", {}, title), h("span", { class: "muted small" }, about));
  return h("li", {}, words, control);
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function button(label, onclick) {
  return h("button", { type: "button", onclick }, label);
}

/**
 * Ask before doing something that cannot be undone.
 * @param {string} title
 * @param {Child[]} content
 * @param {HTMLElement | HTMLElement[]} yes
 * @param {(data: FormData) => unknown} act
 */
export function confirm(title, content, yes, act) {
  const buttons = h("div", { class: "row" }, yes, button("Cancel", closeDialog));
  openDialog(title, form(act, content, buttons));
}

/**
 * A field for a name that must be typed out, to show that deleting it is meant.
 * @param {string} name
 */
export function typeToConfirm(name) {
  const label = h("span", {}, "Type ", h("bdi", {}, name), " to confirm");
  const input = h("input", { name: "name", required: true, autocomplete: "off", autofocus: true });
  return h("label", { class: "field" }, label, input);
}
