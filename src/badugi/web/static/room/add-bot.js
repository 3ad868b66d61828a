// The host's dialog for adding a bot, at a table or to a tournament.
import { closeDialog, h, openDialog } from "../dom.js";
import { recall, remember } from "../memory.js";
import { once } from "../waiting.js";
import { ask } from "./connection.js";
import { form, levelField } from "./forms.js";

export const openAddBot = once(async (/** @type {number | undefined} */ chair = undefined) => {
  const add = async (/** @type {FormData} */ data) => {
    const level = String(data.get("level"));
    remember("level", level);
    if (await ask({ type: "add_bot", level, chair })) closeDialog();
  };
  const submit = h("button", { class: "primary large", autofocus: true }, "Seat the bot");
  openDialog("Add a bot", form(add, await levelField(recall("level", "medium")), submit));
});
