// What a reader may do about a tournament, as buttons. Each is false while it is not on offer.
import { api, closeDialog, h, openDialog } from "../dom.js";
import { remember } from "../memory.js";
import { ask, askOnce } from "../room/connection.js";
import { form, nameField } from "../room/forms.js";
import { share } from "../share.js";
import { leaveFor, once } from "../waiting.js";

/** @typedef {import("../room/buttons.js").Button} Button */
/** @typedef {Pick<import("./frames.js").WholeFrame, "id" | "tournament" | "entry" | "cannot_enter" | "isHost">} Reader */

/**
 * To register, to enter late, or to enter again.
 * @param {Reader} reader
 * @returns {Button | false}
 */
export function enterButton({ tournament, entry, cannot_enter }) {
  if (cannot_enter !== null) return false;
  if (entry) {
    const press = () => askOnce({ type: "register", name: entry.name });
    return { label: "Re-enter", look: "primary", press };
  }
  const label = tournament.status === "registering" ? "Register" : "Enter late";
  return { label, look: "primary", press: () => openRegistration(label) };
}

/** @param {string} label */
function openRegistration(label) {
  const register = async (/** @type {FormData} */ data) => {
    const name = String(data.get("name"));
    if (!(await ask({ type: "register", name }))) return;
    remember("name", name);
    closeDialog();
  };
  const submit = h("button", { class: "primary large" }, label);
  openDialog(label, form(register, nameField(), submit));
}

/**
 * @param {Reader} reader
 * @returns {Button | false}
 */
export function skipButton({ tournament, entry, isHost }) {
  if (!tournament.only_bots_left || tournament.hurried || !(entry || isHost)) return false;
  return { label: "Skip to the result", look: "primary", press: () => askOnce({ type: "skip" }) };
}

/**
 * @param {Reader} reader
 * @param {{ closed: boolean, club: string | null }} game An organiser uses the club's page instead.
 * @returns {Button | false}
 */
export function rematchButton({ id, tournament, entry, isHost }, { closed, club }) {
  const isFinished = tournament.status === "finished";
  const isOffered = isFinished ? entry || (isHost && !club) : entry && tournament.only_bots_left;
  if (closed || !isOffered) return false;
  const label = tournament.rematch ? "Join the rematch" : "Rematch";
  return { label, look: isFinished ? "primary" : undefined, press: () => playAgain(id) };
}

const playAgain = once(async (/** @type {string} */ id) => {
  /** @type {import("../server").CreatedTable} */
  const rematch = await api(`/api/tournaments/${id}/rematch`, { body: {} });
  await leaveFor(`/t/${rematch.id}`);
});

/**
 * @param {Reader} reader
 * @returns {Button | false}
 */
export function reviewButton({ id, tournament, entry }) {
  const hasBegun = tournament.status === "running" || tournament.status === "finished";
  const hasPlayed = hasBegun && entry?.table === null;
  return hasPlayed && { label: "Review your deals", href: `/review?table=${id}` };
}

/**
 * @param {string} id
 * @param {boolean} isForMembers
 */
export function inviteTo(id, isForMembers) {
  const about = `${isForMembers ? "The club's members" : "Anyone with this link"} can watch, and can enter while entries are open.`;
  share("Invite friends", about, `/tournament/${id}`);
}
