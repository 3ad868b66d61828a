// The form on which a tournament is planned: its choices, and the schedule that follows from them.
import { byId, fill, reason } from "../dom.js";
import { once } from "../waiting.js";
import { readWanted } from "./plan-fields.js";
import { ScheduleEditor } from "./schedule-editor.js";

/**
 * Bring the page's form to life, once its fields are in it. What `submit` throws is shown above
 * the button, and all that was typed stays.
 * @param {(data: FormData, editor: ScheduleEditor) => unknown} submit
 */
export function runPlanForm(submit) {
  const form = byId("plan", HTMLFormElement);
  const editor = new ScheduleEditor(byId("schedule"));
  const suggest = () => editor.suggestFor(readWanted(new FormData(form)));
  form.addEventListener("change", suggest);
  // A field that is folded away cannot show what is wrong with it.
  const unfold = (/** @type {Event} */ { target }) =>
    target instanceof Element && target.closest("details")?.setAttribute("open", "");
  form.addEventListener("invalid", unfold, { capture: true });
  form.onsubmit = once(async () => {
    fill(byId("refusal"));
    try {
      await submit(new FormData(form), editor);
    } catch (error) {
      fill(byId("refusal"), reason(error));
    }
  });
  suggest();
  return form;
}
