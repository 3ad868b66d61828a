// A link that makes a profile the owner, or that the owner has sent as an invitation.
import { api, byId, failure, fill, h } from "../dom.js";
import { profileName } from "../menu.js";
import { needProfile } from "../profile/keep.js";
import { latest, leaveFor, once } from "../waiting.js";

/** @typedef {import("../server").Welcome} Welcome */

const WORDS = {
  owner: {
    title: "Run this card room",
    about:
      "Its owner can close it to all but invited people, bar a profile and close a game. Just to play, you need none of this.",
    yes: "Become the owner",
    why: "The owner needs a profile, to be known on any device.",
    next: "/owner",
  },
  invitation: {
    title: "You are invited",
    about: "Play Badugi here with friends or bots, for play money.",
    yes: "Come in",
    why: "The invitation goes to a profile. It needs no e-mail or password.",
    next: "/",
  },
};

const region = byId("offer");
const ask = latest(region, (why) =>
  fill(
    region,
    h("h1", {}, "Sorry"),
    failure(why),
    h("a", { class: "button", href: "/" }, "To the card room"),
  ),
);

function start() {
  const secret = location.hash.slice(1);
  if (!secret) return fill(region, h("h1", {}, "Welcome"), h("p", {}, "Open your whole link."));
  ask(async (signal) => show(await api("/api/welcome/look", { body: { secret }, signal }), secret));
}

/**
 * Nothing is used up until the button is pressed, so a preview of the link does no harm.
 * @param {Welcome} welcome
 * @param {string} secret
 */
function show({ offer, owner }, secret) {
  const words = WORDS[offer];
  const accept = once(async () => {
    if (!(await needProfile(words.why))) return;
    await api("/api/welcome", { body: { secret } });
    history.replaceState(null, "", location.pathname);
    await leaveFor(words.next);
  });
  const name = profileName();
  const isTakeover = offer === "owner" && owner && owner !== name;
  fill(
    region,
    h("h1", {}, words.title),
    h("p", {}, words.about),
    isTakeover && h("p", { class: "notice" }, h("bdi", {}, owner), " then stops being the owner."),
    h("button", { class: "primary", onclick: accept }, words.yes),
    name && h("p", { class: "muted small" }, "You are signed in as ", h("bdi", {}, name), "."),
  );
}

addEventListener("hashchange", start);
start();
