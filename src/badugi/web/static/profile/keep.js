// Making a profile, its recovery code, and a link for another device. Any page may use these.
import { api, closeDialog, copy, h, openDialog, toast } from "../dom.js";
import { showProfileName } from "../menu.js";
import { form, nameField } from "../room/forms.js";
import { share } from "../share.js";
import { once } from "../waiting.js";

/** @typedef {import("../server").PublicProfile} PublicProfile */
/** @typedef {import("../server").ProfileWithCode} ProfileWithCode */

/**
 * The visitor's profile. A guest is asked to make one, and null means that they would rather not.
 * @param {string} why One sentence.
 * @returns {Promise<PublicProfile | null>}
 */
export async function needProfile(why) {
  /** @type {import("../server").OwnProfile} */
  const { profile } = await api("/api/profile");
  if (profile) return profile;
  return new Promise((resolve) => {
    let isMade = false;
    const keep = keepForm(async (made) => {
      isMade = true;
      await showRecoveryCode(made);
      resolve({ id: made.id, name: made.name });
    });
    const signIn = h("a", { href: "/sign-in", target: "_blank" }, "Sign in");
    const other = h(
      "p",
      { class: "muted small" },
      "Have one already? ",
      signIn,
      ", and try again.",
    );
    const dialog = openDialog("Make a profile", h("p", {}, why), keep, other);
    dialog.addEventListener("close", () => isMade || resolve(null));
  });
}

/** @param {(made: ProfileWithCode) => unknown} then */
export function keepForm(then) {
  /** @param {FormData} data */
  async function keep(data) {
    /** @type {ProfileWithCode} */
    const made = await api("/api/profile", { body: { name: data.get("name") } });
    showProfileName(made.name);
    await then(made);
  }
  return form(keep, nameField(), h("button", { class: "primary" }, "Keep my games"));
}

/**
 * Resolves once it has been put away.
 * @param {ProfileWithCode} profile
 * @param {string} [news] A sentence to begin with.
 */
export function showRecoveryCode({ name, recovery_code: code }, news = "") {
  const take = once(() => copy(code).then(() => toast("The code is copied.")));
  const text = `Badugi at ${location.origin}/sign-in\nProfile: ${name}\nRecovery code: ${code}\n`;
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  const dialog = openDialog(
    "Your recovery code",
    h("p", {}, `${news} If you lose every device, this code gets you back in.`),
    h("p", { class: "recovery-code" }, code),
    h("p", { class: "notice" }, "It is shown only now. Keep it safe: whoever has it can be you."),
    h(
      "div",
      { class: "row filled" },
      h("button", { onclick: take, autofocus: true }, "Copy"),
      h("a", { class: "button", href, download: "badugi-recovery-code.txt" }, "Save"),
      h("button", { class: "primary", onclick: closeDialog }, "I have kept it"),
    ),
  );
  dialog.setAttribute("closedby", "closerequest"); // a stray tap beside it must not lose the code
  return new Promise((resolve) => dialog.addEventListener("close", resolve));
}

/**
 * Show a link that signs another device in.
 * @param {string} [next] The table to which that device then goes.
 */
export async function addDevice(next) {
  /** @type {import("../server").DeviceLink} */
  const { path, minutes } = await api("/api/profile/link", { body: {} });
  const about = `Open this on your other device. It works once, within ${minutes} minutes, and whoever opens it is signed in as you.`;
  share("Add a device", about, next ? path.replace("#", `?next=${next}#`) : path);
}
