// Links to this table, for other people and other devices.
import { profileName } from "../menu.js";
import { addDevice } from "../profile/keep.js";
import { share } from "../share.js";
import { inviteTo } from "../tournament/offers.js";
import { ask } from "./connection.js";
import { state } from "./state.js";

export function openInvitation() {
  const { members_only } = state.frame.table;
  if (state.frame.tournament) return inviteTo(state.tableId, members_only);
  const who = members_only ? "The club's members" : "Anyone with this link";
  share("Invite friends", `${who} can join or watch.`, `/t/${state.tableId}`);
}

export async function openMove() {
  if (profileName()) return addDevice(`/t/${state.tableId}`); // the seat is the profile's
  if (!(await ask({ type: "move" }))) return;
  const about =
    "Open this on your other device. It works once, and gives your seat to whoever opens it.";
  share("Move your seat", about, `/t/${state.tableId}#move=${state.frame.you?.move_code}`);
}
