// The front page: play now, host a game, or go back to a table.
import { cardFace } from "../cards.js";
import { api, byId, fill, h, openDialog } from "../dom.js";
import { recall, remember } from "../memory.js";
import { gain } from "../words.js";
import {
  choice,
  form,
  LIMITS,
  levelField,
  nameField,
  readSettings,
  SEATS,
  settingsFields,
  USUAL,
} from "./forms.js";

/** @param {import("../server").NewTable} body */
async function create(body) {
  /** @type {import("../server").CreatedTable} */
  const { id } = await api("/api/tables", { body });
  if (!body.start) remember("name", body.name);
  location.href = `/t/${id}`;
  // The form goes on waiting while the table's page loads.
  await new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
}

/** @param {FormData} data */
function playNow(data) {
  const settings = readSettings(data, { ...USUAL, fast: recall("fast", false) });
  const level = String(data.get("level"));
  remember("quick", { limit: settings.limit, seats: settings.seats, level });
  const bots = Array(settings.seats - 1).fill(level);
  return create({ name: recall("name", "Guest"), settings, bots, start: true });
}

/** @param {FormData} data */
function host(data) {
  const name = String(data.get("name"));
  const settings = readSettings(data, USUAL);
  remember("hosted", settings);
  return create({ name, settings });
}

async function showOwnTables() {
  /** @type {import("../server").OwnTables} */
  const { tables } = await api("/api/tables");
  const tiles = tables.map(({ id, name, others, net, ended }) => {
    const who = others.length ? `With ${others.join(", ")}` : "Nobody else is seated";
    const title = h("b", { class: "row spread" }, name, gain(net));
    return h(
      "a",
      { class: "panel", href: `/t/${id}` },
      title,
      h("span", {}, ended && "Ended. ", who),
    );
  });
  fill(byId("tables"), tiles);
  byId("yours").hidden = !tables.length;
}

fill(
  byId("fan"),
  ["As", "2h", "3d", "4c"].map((card) => cardFace(card)),
);
byId("host").onclick = () => {
  const submit = h("button", { class: "primary large" }, "Create the table");
  openDialog(
    "Host a game",
    form(host, nameField(), settingsFields(recall("hosted", USUAL)), submit),
  );
};
addEventListener("pageshow", showOwnTables);

const quick = recall("quick", { limit: "fixed", seats: 4, level: "medium" });
const fields = h(
  "div",
  { class: "fields three" },
  choice("Limit", "limit", LIMITS, quick.limit),
  choice("Players", "seats", SEATS, quick.seats),
  await levelField(quick.level),
);
byId("quick").append(form(playNow, fields, h("button", { class: "primary large" }, "Play now")));
