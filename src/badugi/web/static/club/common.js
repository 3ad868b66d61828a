// What a club's pages share: asking about it, its settings and its invitation.
import { api, closeDialog, h, toast } from "../dom.js";
import { confirm } from "../entries.js";
import { choice, inputField } from "../room/forms.js";
import { share } from "../share.js";
import { once } from "../waiting.js";

/** @typedef {import("../server").OwnClub} OwnClub */

/** Of the club whose page this is, if any. */
export const clubId = /^\/club\/([^/]+)/.exec(location.pathname)?.[1];
export const OWN_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

/**
 * Ask about this page's club or, with a body, change it.
 * @param {string} [path]
 * @param {{ body?: object, signal?: AbortSignal }} [options]
 */
export function askClub(path = "", options = {}) {
  return api(`/api/clubs/${clubId}${path}`, options);
}

/** @param {string} zone */
export function zoneName(zone) {
  return zone.replaceAll("_", " ");
}

/**
 * The fields of `ClubSettings`.
 * @param {import("../server").ClubSettings} settings
 */
export async function clubFields({ name, time_zone }) {
  /** @type {string[]} */
  const zones = await api("/api/time-zones");
  const named = { name: "name", value: name, maxlength: 40, required: true, autofocus: true };
  return [
    inputField("Club's name", named),
    choice(
      "Time zone",
      "time_zone",
      zones.map((zone) => [zone, zoneName(zone)]),
      zones.includes(time_zone) ? time_zone : currentName(time_zone, zones),
    ),
    h("p", { class: "muted small" }, "Games that repeat keep their hour on that zone's clocks."),
  ];
}

/**
 * A browser may know a zone by a former name, such as Asia/Calcutta, which the server lacks.
 * @param {string} zone
 * @param {string[]} zones
 */
function currentName(zone, zones) {
  const isSame = (/** @type {string} */ timeZone) => {
    try {
      return Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone === zone;
    } catch {
      return false; // the browser does not know that one
    }
  };
  return zones.find(isSame) ?? "UTC";
}

export function inviteButton() {
  return h("button", { class: "primary", onclick: invite }, "Invite");
}

const invite = once(async () => {
  /** @type {OwnClub} */
  const club = await askClub();
  if (!club.has_invitation) return showNewInvitation();
  const about =
    "The club's link works, but it cannot be shown twice. If you make a new one, the old one stops working. Members stay.";
  const renew = h("button", { class: "primary" }, "Make a new link");
  const withdraw = h("button", { type: "button", onclick: withdrawInvitation }, "Turn it off");
  confirm("Invite members", [h("p", {}, about)], [renew, withdraw], showNewInvitation);
});

async function showNewInvitation() {
  /** @type {import("../server").SecretPath} */
  const { path } = await askClub("/invitation", { body: {} });
  const about =
    "Anyone with this link can join, until you renew it or turn it off. Keep a copy: it is shown only now.";
  share("Invite members", about, path);
}

const withdrawInvitation = once(async () => {
  await askClub("/invitation/withdraw", { body: {} });
  closeDialog();
  toast("The link no longer works.");
});
