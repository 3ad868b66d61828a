// The host's dialog for who may come, besides those who are sent the link.
import { closeDialog, h, openDialog } from "../dom.js";
import { ask } from "./connection.js";
import { form, opennessFields, readOpenness } from "./forms.js";

/** @param {import("./forms.js").Openness} openness */
export function openOpenness(openness) {
  const save = async (/** @type {FormData} */ data) => {
    if (await ask({ type: "configure", settings: readOpenness(data) })) closeDialog();
  };
  const caution = "Whoever has found the game keeps its link. Lock it to keep newcomers out.";
  const note = openness.listed && h("p", { class: "muted small" }, caution);
  const submit = h("button", { class: "primary large" }, "Save");
  openDialog("Lobby and guest bots", form(save, opennessFields(openness), note, submit));
}
