// The rule seed's field. While it shows another seed than the page's, the page stands back.
import { byId } from "../dom.js";
import { keepInMenu } from "../menu.js";

const field = byId("rule-seed", HTMLInputElement);

function mark() {
  field.closest(".bar")?.classList.toggle("edited", field.value !== field.defaultValue);
}

field.addEventListener("input", mark);
// Leaving the field sets the seed, as the button does.
field.addEventListener("change", () => field.form?.requestSubmit());
addEventListener("pageshow", () => {
  field.form?.reset(); // Back brings the page with what was typed on leaving it
  mark();
  keepInMenu("/bomb", `rule_seed=${field.defaultValue}`);
});
