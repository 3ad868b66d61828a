// A member's own address for the club's calendar.
import { api, h, openDialog } from "../dom.js";
import { confirm } from "../entries.js";
import { copyable } from "../share.js";
import { once } from "../waiting.js";
import { askClub } from "./common.js";

export const offerCalendar = once(async () => {
  /** @type {import("../server").OwnClub} */
  const { has_feed } = await askClub();
  if (!has_feed) return showNewAddress();
  const about =
    "You have an address already, and it cannot be shown twice. If you make a new one, calendars that use the old one stop updating.";
  const yes = h("button", { class: "primary" }, "Make a new address");
  confirm("Add to your calendar", [h("p", {}, about)], yes, showNewAddress);
});

async function showNewAddress() {
  /** @type {[import("../server").Invitation, import("../server").SecretPath]} */
  const [{ base }, { path }] = await Promise.all([
    api("/api/invitation"),
    askClub("/feed", { body: {} }),
  ]);
  const address = (base ?? location.origin) + path;
  const subscribe = { class: "button", href: address.replace(/^https?/, "webcal") };
  openDialog(
    "Add to your calendar",
    h("p", {}, "Subscribe to this address, and your calendar follows the club's games."),
    copyable(address),
    h("a", subscribe, "Open in my calendar"),
    h("p", { class: "muted small" }, "It is yours alone, and is shown only now."),
  );
}
