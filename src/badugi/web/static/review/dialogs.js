// Exporting and deleting, for one deal or for many.
import { api, closeDialog, copy, h, openDialog, toast } from "../dom.js";
import { once } from "../waiting.js";
import { countOf } from "../words.js";

const FORMATS = [
  ["stars", "PokerStars text", "For trackers and forums."],
  ["phh", "PHH", "The open format, for PokerKit and other programs."],
];

/**
 * @param {URLSearchParams} query
 * @param {number} count
 */
export function openExport(query, count) {
  const rows = FORMATS.map(([to, name, use]) => {
    const href = `/api/review/export?to=${to}&${query}`;
    const copier = { class: "small", "aria-label": `Copy ${name}`, onclick: () => copyFrom(href) };
    const link = { class: "button small primary", href, "aria-label": `Download ${name}` };
    return h(
      "div",
      { class: "format" },
      h("p", {}, h("b", {}, name), h("span", { class: "small muted" }, use)),
      count === 1 && h("button", copier, "Copy"),
      h("a", { ...link, download: true }, "Download"),
    );
  });
  const note = h("p", { class: "small muted" }, "An export holds only the cards that you saw.");
  openDialog(count === 1 ? "Export this deal" : `Export ${countOf(count)}`, rows, note);
}

const copyFrom = once(async (/** @type {string} */ url) => {
  const response = await fetch(url);
  if (!response.ok) throw new Error("The deal is no longer here.");
  await copy(await response.text());
  toast("Copied.");
});

/**
 * @param {URLSearchParams} query
 * @param {number} count
 * @param {() => void} then
 */
export function openDelete(query, count, then) {
  const what = count === 1 ? "this deal" : countOf(count);
  const button = h("button", { class: "danger" }, `Delete ${what}`);
  button.onclick = once(async () => {
    const answer = await api(`/api/review/delete?${query}`, { body: { count } }).catch((e) => e);
    closeDialog();
    toast(answer instanceof Error ? answer.message : `Deleted ${countOf(answer.deleted)}.`);
    then();
  });
  const keep = h("button", { autofocus: true, onclick: closeDialog }, "Keep");
  openDialog(
    `Delete ${what}?`,
    h("p", {}, "This cannot be undone, but an export can be imported again."),
    h("div", { class: "row" }, button, keep),
  );
}
