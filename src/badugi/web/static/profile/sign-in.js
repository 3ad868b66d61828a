// Signing this device in: by a link from another, or by the recovery code.
import { api, byId, failure, fill, h } from "../dom.js";
import { profileName, showProfileName } from "../menu.js";
import { form } from "../room/forms.js";
import { latest, leaveFor } from "../waiting.js";
import { showRecoveryCode } from "./keep.js";
import { mergeOffer } from "./merge.js";

/** @typedef {import("../server").PublicProfile} PublicProfile */

const step = byId("step");
const ask = latest(step, showWays);
const wanted = new URLSearchParams(location.search).get("next") ?? "";
/** Only ever a table of this site, whatever the link says. */
const next = /^\/t\/\w+$/.test(wanted) ? wanted : "/me";

function start() {
  const secret = location.hash.slice(1);
  if (!secret) return showWays();
  ask(async (signal) =>
    showOffer(await api("/api/sign-in/look", { body: { secret }, signal }), secret),
  );
}

/**
 * Nothing is used up until the button is pressed, so a preview of the link does no harm.
 * @param {PublicProfile} profile
 * @param {string} secret
 */
function showOffer({ name }, secret) {
  const signIn = async () => arrive(await api("/api/sign-in", { body: { secret } }));
  const about =
    "Go on only if this is you. What you play on this device then goes to that profile.";
  fill(
    step,
    h("h1", {}, "Sign in as ", h("bdi", {}, name), "?"),
    profileName() !== name && warning(),
    h(
      "section",
      { class: "panel" },
      form(signIn, h("p", {}, about), h("button", { class: "primary" }, "Sign in on this device")),
    ),
  );
}

/** @param {string} [why] Why the link was no use. */
function showWays(why) {
  const input = h("input", {
    name: "code",
    required: true,
    maxlength: 100,
    placeholder: "XXXX-XXXX-XXXX-XXXX-XXXX",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  const steps = ["There, open your profile and press ", h("b", {}, "Add a device"), "."];
  fill(
    step,
    h("h1", {}, "Sign in"),
    why && failure(why),
    warning(),
    h(
      "section",
      { class: "panel stack" },
      h("h2", {}, "With another device"),
      h("p", {}, steps, " Then scan its QR code with this one, or open its link here."),
    ),
    h(
      "section",
      { class: "panel" },
      form(
        recover,
        h("h2", {}, "With no other device"),
        h("label", { class: "field" }, "Recovery code", input),
        h("button", { class: "primary" }, "Sign in"),
      ),
    ),
    h("p", { class: "muted small" }, "Lost the code too? The site's owner can make you a link."),
  );
}

function warning() {
  const name = profileName();
  const words = ["This device is signed in as ", h("bdi", {}, name), ". Going on signs that out."];
  return name ? h("p", { class: "notice" }, words) : null;
}

/** @param {FormData} data */
async function recover(data) {
  /** @type {import("../server").ProfileWithCode} */
  const profile = await api("/api/recover", { body: { code: data.get("code") } });
  await showRecoveryCode(profile, "You are in, and the old code is used up.");
  await arrive(profile);
}

/** @param {PublicProfile} profile */
async function arrive({ name }) {
  history.replaceState(null, "", location.pathname);
  showProfileName(name);
  /** @type {import("../server").OwnProfile} */
  const { guest } = await api("/api/profile");
  const decline = h("a", { class: "button", href: next }, "Not now");
  const offer = mergeOffer(guest, () => leaveFor(next), decline);
  if (offer) fill(step, h("h1", {}, "Welcome, ", h("bdi", {}, name)), offer);
  else await leaveFor(next);
}

addEventListener("hashchange", start);
start();
