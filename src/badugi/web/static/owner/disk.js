// What the server's disk holds.
import { h } from "../dom.js";
import { chips, day } from "../words.js";

const UNITS = ["bytes", "KiB", "MiB", "GiB", "TiB"];

/** @param {import("../server").DiskUse} use */
export function drawDisk({ holdings: held, most_bytes, importers }) {
  const used = 1 - held.free_bytes / held.disk_bytes;
  const free = `${size(held.free_bytes)} free of ${size(held.disk_bytes)}`;
  const manual = h("a", { href: "/learn/data#backing-up" }, "Back it up");
  return [
    h("p", {}, h("span", { class: "fullness", "--used": used }), free),
    !held.backed_up && h("p", { class: "notice" }, "No backup has been made yet. ", manual, "."),
    table("Files", [
      ["The database", size(held.database_bytes)],
      ["Imports stop at", size(most_bytes)],
      ["Other files in its folder", size(held.other_bytes)],
      ["Last backup", held.backed_up ? day(held.backed_up) : "Never"],
    ]),
    table("In the database", [
      ["Deals, once for each player", chips(held.deals)],
      ["Tables", chips(held.tables)],
      ["Tournaments", chips(held.tournaments)],
      ["Profiles", chips(held.profiles)],
      ["Clubs", chips(held.clubs)],
    ]),
    importers.length > 0 &&
      table(
        "Who has most imports and grades",
        importers.map(({ name, bytes }) => [name ?? "A guest", size(bytes)]),
      ),
  ];
}

/**
 * @param {string} caption
 * @param {string[][]} rows
 */
function table(caption, rows) {
  const lines = rows.map(([label, figure]) =>
    h("tr", {}, h("th", { scope: "row" }, label), h("td", { class: "number" }, figure)),
  );
  return h("table", {}, h("caption", {}, caption), h("tbody", {}, lines));
}

/** @param {number} bytes */
function size(bytes) {
  const power = Math.min(Math.floor(Math.log2(bytes || 1) / 10), UNITS.length - 1);
  const count = (bytes / 1024 ** power).toLocaleString("en", { maximumFractionDigits: 1 });
  return `${count} ${UNITS[power]}`;
}
