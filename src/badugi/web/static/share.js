// A link for another device, with its QR code.
import { api, copy, fill, h, openDialog, svg, toast } from "./dom.js";
import { latest, once } from "./waiting.js";

/** @typedef {import("./server").Invitation} Invitation */

/**
 * Open a dialog with a link to `path`, at the address by which friends reach the server.
 * @param {string} title
 * @param {string} about
 * @param {string} path
 */
export function share(title, about, path) {
  const body = h("div", { class: "stack share" });
  const ask = latest(body);

  /** @param {{ address?: string }} [choice] Where to let the network join, if at all. */
  const load = (choice) =>
    ask(async (signal) => {
      /** @type {Invitation} */
      const reach = await api("/api/invitation", { body: choice, signal });
      if (!reach.base) return fill(body, offer(reach, load));
      const link = reach.base + path;
      /** @type {import("./server").QrCode} */
      const { rows } = await api("/api/qr", { body: { text: link }, signal });
      fill(body, h("p", {}, about), qrCode(rows), copyable(link), chooser(reach, load));
      body.querySelector(choice?.address ? "select" : "button")?.focus();
    });
  openDialog(title, body);
  load();
}

/**
 * What there is to say while no friend can reach the server.
 * @param {Invitation} reach
 * @param {(choice: {}) => Promise<void>} choose
 */
function offer({ may_open }, choose) {
  const why =
    "So far only this computer can reach these pages. Let the others on your Wi-Fi or home network in, and you get a link for them.";
  const open = { class: "primary large", onclick: once(() => choose({})) };
  const manual = { href: "/learn/hosting#distant-friends", target: "_blank" };
  const more = h("a", manual, "Distant friends");
  return [
    h("p", {}, why),
    may_open && h("button", open, "Let this network join"),
    h("p", { class: "muted small" }, more, " need a tunnel, and --public-url."),
  ];
}

/**
 * A choice among the server's addresses, if it has several and the visitor is at its keyboard.
 * @param {Invitation} reach
 * @param {(choice: { address: string }) => void} choose
 */
function chooser({ base, choices }, choose) {
  if (!base || choices.length < 2) return null;
  const shown = new URL(base).hostname;
  const options = choices.map(({ address, adapter }) =>
    h("option", { value: address, selected: address === shown }, `${address} (${adapter})`),
  );
  const select = h("select", {}, options);
  select.onchange = () => choose({ address: select.value });
  return h("label", { class: "field" }, "If friends cannot open it, try another address", select);
}

/** @param {string} link */
export function copyable(link) {
  const field = h("input", { value: link, readonly: true, "aria-label": "Link" });
  field.onfocus = () => field.select();
  const take = once(() => copy(link).then(() => toast("The link is copied.")));
  const button = h("button", { class: "primary", onclick: take }, "Copy link");
  return h("div", { class: "joined" }, field, button);
}

/** @param {string[]} rows */
function qrCode(rows) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const viewBox = `-4 -4 ${rows.length + 8} ${rows.length + 8}`;
  const attributes = { class: "qr", viewBox, role: "img", "aria-label": "QR code of the link" };
  return svg("svg", attributes, svg("path", { d: squares.join("") }));
}
