// Small helpers for every page. Text always goes in as text, never as HTML.

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/**
 * @template {HTMLElement | SVGElement} T
 * @param {T} node
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, String(value));
    else if (typeof value !== "boolean" || name.startsWith("aria-")) {
      node.setAttribute(name, String(value));
    } else node.toggleAttribute(name, value);
  }
  fill(node, ...children);
  return node;
}

/**
 * Make an element: `h("button", { class: "primary", onclick, "--share": 0.4 }, "Call ", 2)`.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * The same, for SVG.
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replace an element's children, leaving out those that are null or false.
 * @param {Element} node
 * @param {...(Child | Child[])} children
 */
export function fill(node, ...children) {
  const present = children.flat().filter((c) => c !== null && c !== undefined && c !== false);
  node.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * The element with an id: `byId("name", HTMLInputElement)`.
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const node = document.getElementById(id);
  if (!(node instanceof (kind ?? HTMLElement))) throw new Error(`The page has no #${id}`);
  return /** @type {T} */ (/** @type {Element} */ (node));
}

/**
 * Ask the server for JSON, by POST if there is a body. A refusal throws an Error with its reason.
 * Once `signal` is aborted, no answer is given.
 * @param {string} url
 * @param {{ body?: object, signal?: AbortSignal }} [options]
 * @returns {Promise<any>}
 */
export async function api(url, { body, signal } = {}) {
  const headers = { "Content-Type": "application/json" };
  const post = body ? { method: "POST", headers, body: JSON.stringify(body) } : {};
  const response = await fetch(url, { ...post, signal }).catch((error) => {
    throw signal?.aborted ? error : new Error("The server cannot be reached.");
  });
  const answer = await response.json().catch(() => ({}));
  signal?.throwIfAborted();
  if (!response.ok) throw new Error(sentence(answer.error ?? "the server could not answer"));
  return answer;
}

/**
 * One of the server's one-line reasons, as a sentence.
 * @param {string} line
 */
export function sentence(line) {
  return line.charAt(0).toUpperCase() + line.slice(1) + (/[.?!]$/.test(line) ? "" : ".");
}

/**
 * Copy text, also over plain HTTP on a home network, where there is no clipboard API.
 * @param {string} text
 */
export async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  const focused = document.activeElement;
  const field = h("textarea", { class: "unseen", readonly: true }, text);
  (document.querySelector("dialog[open]") ?? document.body).append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  if (!copied) throw new Error("This browser does not allow copying.");
}

/**
 * Show a line for a few seconds, and have a screen reader say it.
 * @param {string} text
 */
export function toast(text) {
  document.querySelector(".toast")?.remove();
  const note = h("div", { class: "toast", role: "alert" }, text);
  (document.querySelector("dialog[open]") ?? document.body).append(note);
  setTimeout(() => note.remove(), 2500 + 40 * text.length);
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fill an element afresh only if `data` has changed, so that focus and animations are undisturbed.
 * @param {Element} node
 * @param {unknown} data
 * @param {() => Child | Child[]} render
 */
export function update(node, data, render) {
  const key = JSON.stringify(data) ?? "";
  if (drawnFrom.get(node) === key) return false;
  drawnFrom.set(node, key);
  fill(node, render());
  return true;
}

/**
 * The message of something that was thrown.
 * @param {unknown} error
 */
export function reason(error) {
  return /** @type {Error} */ (error).message;
}

/**
 * A notice of what went wrong.
 * @param {string} why
 */
export function failure(why) {
  return h("p", { class: "notice error", role: "alert" }, why);
}

/**
 * A button with a cross on it.
 * @param {string} label
 * @param {() => void} onclick
 */
export function closeButton(label, onclick) {
  const cross = svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: "M6 6l12 12M18 6L6 18" }));
  return h("button", { type: "button", class: "icon", "aria-label": label, onclick }, cross);
}

/**
 * Open a dialog, in place of any other. It is removed when it closes.
 * @param {string} title
 * @param {...(Child | Child[])} content
 */
export function openDialog(title, ...content) {
  closeDialog();
  const close = closeButton("Close", closeDialog);
  const heading = h("div", { class: "row spread" }, h("h2", {}, title), close);
  const body = h("div", { class: "stack" }, heading, ...content);
  const dialog = h("dialog", { "aria-label": title, closedby: "any" }, body);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialog() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
