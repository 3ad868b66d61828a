// An invitation to a club. Its secret is after the `#`.
import { api, byId, failure, fill, h } from "../dom.js";
import { needProfile } from "../profile/keep.js";
import { latest, leaveFor, once } from "../waiting.js";
import { countOf } from "../words.js";

const region = byId("invitation");
const ask = latest(region, (why) =>
  fill(
    region,
    h("h1", {}, "Join a club"),
    failure(why),
    h("p", { class: "muted" }, "Ask the club's organiser for its link."),
  ),
);

function load() {
  const body = { secret: location.hash.slice(1) };
  return ask(async (signal) => {
    /** @type {import("../server").InvitingClub} */
    const { id, name, members, is_member } = await api("/api/join/look", { body, signal });
    const join = once(async () => {
      if (!(await needProfile("A club's members have profiles. It takes only a name."))) return;
      await api("/api/join", { body });
      await leaveFor(`/club/${id}`);
    });
    // A member joins again, since that is what lets them into a site that has closed.
    const label = is_member ? "Go to the club" : "Join the club";
    const seen = "Members see each other's names and results, and never their cards.";
    fill(
      region,
      h(
        "section",
        { class: "banner invited" },
        h("p", {}, is_member ? "You are a member of" : "You are invited to"),
        h("h1", {}, h("bdi", {}, name)),
        h("p", {}, countOf(members, "member")),
        h("button", { class: "primary", onclick: join }, label),
      ),
      h("p", { class: "muted small centred" }, seen),
    );
  });
}

addEventListener("pageshow", load);
addEventListener("hashchange", load);
