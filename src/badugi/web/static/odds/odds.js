// The odds page: each change rewrites the address, and asks the server again.
import { api, byId, copy, fill, h, toast } from "../dom.js";
import { discardAnswer, drawAnswer, equityAnswer, startingAnswer } from "./answers.js";
import { percent } from "./charts.js";
import { Form } from "./form.js";
import { fromAddress, toAddress } from "./question.js";

const TYPING_PAUSE_MS = 120;
const SLOW_MS = 700;
const HALF_TYPED_MS = 600;
const FIRST_USE = "Starting the calculator. Its first use compiles it, which takes a few seconds.";

const question = fromAddress(location.search);
const form = new Form(question, changed);
const views = [...byId("views").querySelectorAll("button")];
let asking = new AbortController();
let pause = 0;
let warm = false;
let shownView = question.view;

for (const button of views) {
  const view = /** @type {import("./question.js").View} */ (button.value);
  button.addEventListener("click", () => form.change({ view }));
}
changed(false);

/** @param {boolean} typing */
function changed(typing) {
  asking.abort(); // the server sees the connection close, and drops the work
  asking = new AbortController();
  clearTimeout(pause);
  pause = setTimeout(ask, typing ? TYPING_PAUSE_MS : 0, asking.signal, typing);

  for (const button of views) button.ariaPressed = String(button.value === question.view);
  byId("question").hidden = question.view === "starting";
  byId("answer").ariaBusy = "true";
  if (shownView !== question.view) fill(byId("answer"));
  shownView = question.view;
}

/**
 * @param {AbortSignal} signal
 * @param {boolean} typing
 */
async function ask(signal, typing) {
  const { view, hands } = question;
  history.replaceState(null, "", toAddress(question));
  const needed = { equity: hands, discard: hands, draw: hands.slice(0, 1), starting: [] }[view];
  if (needed.some((hand) => !hand.trim())) return fail("Pick or type the cards.", false);

  const slow = setTimeout(() => signal.aborted || say(warm ? "Working…" : FIRST_USE), SLOW_MS);
  try {
    const answer = await api(`/api/odds/${view}${toAddress(question)}`, { signal });
    if (signal.aborted) return;
    warm = true;
    show(answer);
  } catch (error) {
    clearTimeout(slow);
    // Half a card is no mistake while the rest may be coming.
    if (typing) await new Promise((resume) => setTimeout(resume, HALF_TYPED_MS));
    if (!signal.aborted) fail(/** @type {Error} */ (error).message, true);
  } finally {
    clearTimeout(slow);
  }
}

/** @param {any} answer */
function show(answer) {
  const parts = {
    equity: () => equityAnswer(answer, setKeep),
    draw: () => drawAnswer(answer),
    discard: () => discardAnswer(answer),
    starting: () => startingAnswer(answer),
  }[question.view]();
  const link = h("button", { type: "button", class: "small share", onclick: share }, "Copy link");
  fill(byId("answer"), parts, link);
  byId("answer").ariaBusy = "false";
  form.showFigures(answer.equity?.map((/** @type {number} */ share) => percent(share)) ?? []);
  say("");
}

/**
 * The last answer goes, so that it is never taken for the answer to this question.
 * @param {string} reason
 * @param {boolean} error
 */
function fail(reason, error) {
  fill(byId("answer"));
  byId("answer").ariaBusy = "false";
  form.showFigures([]);
  say(reason, error);
}

/** @param {string} text */
function say(text, error = false) {
  byId("status").textContent = text;
  byId("status").classList.toggle("error", error);
}

/**
 * @param {number} seat
 * @param {string} rank
 */
function setKeep(seat, rank) {
  const hands = question.hands.map((hand, at) => (at === seat ? `${hand}@keep=${rank}` : hand));
  form.change({ hands });
}

function share() {
  copy(location.href).then(
    () => toast("Link copied."),
    (error) => toast(error.message),
  );
}
