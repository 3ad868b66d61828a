// Links to this table, for other people and other devices.
import { profileName } from "../menu.js";
import { addDevice } from "../profile/keep.js";
import { share } from "../share.js";
import { inviteTo } from "../tournament/offers.js";
import { ask } from "./connection.js";
import { state } from "./state.js";

export function openInvitation() {
  if (state.frame.tournament) return inviteTo(state.tableId);
  share("Invite friends", "Anyone with this link can join or watch.", `/t/${state.tableId}`);
}

export async function openMove() {
  if (profileName()) return addDevice(`/t/${state.tableId}`); // the seat is the profile's
  if (!(await ask({ type: "move" }))) return;
  const about =
    "Open this on your other device. It works once, and gives your seat to whoever opens it.";
  share("Move your seat", about, `/t/${state.tableId}#move=${state.frame.you?.move_code}`);
}
