// A link for another device, with its QR code.
import { api, copy, fill, h, openDialog, svg, toast } from "./dom.js";

/**
 * @param {string} title
 * @param {string} about
 * @param {string} path
 */
export function share(title, about, path) {
  const body = h("div", { class: "stack share" });
  const complain = (/** @type {Error} */ error) => toast(error.message);

  /** @param {import("./server").Invitation} reach */
  async function show({ base, may_open }) {
    const more = h(
      "a",
      { href: "/learn/room#distant-friends", target: "_blank" },
      "Distant friends",
    );
    if (!base) {
      const open = () => api("/api/invitation", { body: {} }).then(show).catch(complain);
      return fill(
        body,
        h(
          "p",
          {},
          "So far only this computer can reach these pages. Let the others on your Wi-Fi or home network in, and you get a link for them.",
        ),
        may_open && h("button", { class: "primary large", onclick: open }, "Let this network join"),
        h("p", { class: "muted small" }, more, " need a tunnel, and --public-url."),
      );
    }
    const link = base + path;
    const field = h("input", { value: link, readonly: true, "aria-label": "Link" });
    field.onfocus = () => field.select();
    const take = () => copy(link).then(() => toast("The link is copied."), complain);
    const button = h("button", { class: "primary", onclick: take }, "Copy link");
    /** @type {import("./server").QrCode} */
    const { rows } = await api("/api/qr", { body: { text: link } });
    fill(body, h("p", {}, about), qrCode(rows), h("div", { class: "joined" }, field, button));
    button.focus();
  }
  openDialog(title, body);
  api("/api/invitation").then(show).catch(complain);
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
