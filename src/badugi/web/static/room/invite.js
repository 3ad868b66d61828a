// Links to this table, for other people and other devices.
import { share } from "../share.js";

/** @typedef {import("./connection.js").Connection} Connection */

/** @param {Connection} table */
export function openInvitation(table) {
  share("Invite friends", "Anyone with this link can join or watch.", `/t/${table.tableId}`);
}

/** @param {Connection} table */
export async function openMove(table) {
  if (!(await table.ask("move"))) return;
  const about =
    "Open this on your other device. It works once, and gives your seat to whoever opens it.";
  share("Move your seat", about, `/t/${table.tableId}#move=${table.state.you?.move_code}`);
}
