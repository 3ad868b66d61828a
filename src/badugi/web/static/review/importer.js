// Importing: files or a folder chosen or dropped, or text pasted, anywhere on the page.

import { fill, h, openDialog, reason, sentence } from "../dom.js";
import { linesOf } from "../lines.js";
import { once } from "../waiting.js";
import { chips, countOf } from "../words.js";

/** @typedef {{ name: string, body: Blob }} Upload */
/** @typedef {import("../server").Skip} Skip */
/** @typedef {import("../server").ImportProgress} ImportProgress */
/** @typedef {import("../server").ImportFailure} ImportFailure */

const MAX_UPLOAD = 2 ** 30;
const MOST_SKIPS_SHOWN = 1000; // of each kind
const HISTORY = /(^|\/)[^./][^/]*\.(txt|phhs?)$/i;

/** @type {() => void} */
let changed = () => {};

/** @param {() => void} then Called after each import. */
export function allowImports(then) {
  changed = then;
  for (const button of document.querySelectorAll("[data-import]")) {
    button.addEventListener("click", openImporter);
  }
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    take(event, event.dataTransfer);
  });
  document.addEventListener("paste", (event) => take(event, event.clipboardData));
}

/**
 * @param {Event} event
 * @param {DataTransfer | null} data
 */
function take(event, data) {
  if (!data) return;
  const isField = event.target instanceof Element && event.target.matches("input, textarea");
  const text = data.getData("text/plain");
  if (isField && !data.files.length) return;
  event.preventDefault();
  // Both are to be had only while the event lasts.
  const items = [...data.items].filter((item) => item.kind === "file");
  const found = items.map((item) => ({ entry: item.webkitGetAsEntry(), body: item.getAsFile() }));
  if (found.length) {
    const lists = found.map(({ entry, body }) =>
      entry?.isDirectory ? filesIn(entry) : body ? [{ name: body.name, body }] : [],
    );
    run(Promise.all(lists).then((all) => all.flat()));
  } else if (text.includes("\n")) run([asUpload(text)]);
}

/**
 * The histories in a dropped folder, to any depth.
 * @param {FileSystemEntry} entry
 * @returns {Promise<Upload[]>}
 */
async function filesIn(entry) {
  if (entry.isFile) {
    if (!HISTORY.test(entry.name)) return [];
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return [{ name: entry.fullPath.slice(1), body: await new Promise(file.file.bind(file)) }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {Upload[]} */
  let uploads = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise(reader.readEntries.bind(reader));
    if (!some.length) return uploads;
    uploads = uploads.concat(...(await Promise.all(some.map(filesIn))));
  }
}

/** @param {string} text */
function asUpload(text) {
  return { name: "Pasted text", body: new Blob([text]) };
}

function openImporter() {
  const text = h("textarea", { rows: 5, required: true, spellcheck: "false", wrap: "off" });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    run([asUpload(text.value)]);
  };
  openDialog(
    "Import deals",
    h(
      "div",
      { class: "drop stack" },
      h("p", {}, "Drop PokerStars histories or PHH files here"),
      h("div", { class: "row" }, chooser("Choose files", false), chooser("Choose a folder", true)),
    ),
    h(
      "form",
      { class: "stack paste", onsubmit },
      h("label", { class: "field" }, "Or paste the text", text),
      h("button", {}, "Import the text"),
    ),
    h(
      "p",
      { class: "small muted" },
      "You may keep up to 1 GiB of deals here, about half a million. A deal that you have already ",
      "is not added again. Other visitors never see your deals.",
    ),
  );
}

/**
 * @param {string} label
 * @param {boolean} isFolder
 */
function chooser(label, isFolder) {
  const input = h("input", {
    type: "file",
    multiple: true,
    webkitdirectory: isFolder,
    hidden: true,
  });
  input.onchange = () => {
    const files = [...(input.files ?? [])].filter((file) => !isFolder || HISTORY.test(file.name));
    run(files.map((body) => ({ name: body.webkitRelativePath || body.name, body })));
  };
  const attributes = { class: isFolder ? null : "primary", onclick: () => input.click() };
  return h("span", {}, input, h("button", attributes, label));
}

/**
 * Send the files one by one. Closing the dialog stops it, and keeps what has been added.
 */
const run = once(async (/** @type {Upload[] | Promise<Upload[]>} */ found) => {
  const report = new Report();
  try {
    const uploads = (await found).sort((a, b) => a.name.localeCompare(b.name));
    if (!uploads.length) throw new Error("The folder has no .txt, .phh or .phhs file.");
    report.bytes = uploads.reduce((sum, { body }) => sum + body.size, 0);
    for (const upload of uploads) if (!report.stop.signal.aborted) await report.send(upload);
  } catch (error) {
    fill(report.trouble, reason(error));
  }
  report.finish();
  changed();
});

class Report {
  totals = { added: 0, known: 0, skipped: 0 };
  /** @type {Record<string, number>} */
  listed = {};
  /** @type {Map<string, HTMLElement>} The lines of one file that share a reason. */
  groups = new Map();
  bytes = 0;
  bytesDone = 0;
  stop = new AbortController();
  bar = h("progress", { "aria-label": "Imported so far" });
  now = h("p", { class: "small muted now" });
  figures = h("div", { class: "counts" });
  said = h("p", { class: "unseen", role: "status" });
  trouble = h("p", { class: "notice error", role: "alert" });
  skips = h("ul", { class: "skips", tabindex: 0, "aria-label": "Skipped", hidden: true });
  button = h("button", { onclick: () => this.stop.abort() }, "Stop");

  constructor() {
    const { figures, bar, now, trouble, skips, said, button } = this;
    this.dialog = openDialog("Import deals", figures, bar, now, trouble, skips, said, button);
    this.dialog.setAttribute("closedby", "closerequest"); // a stray click must not stop it
    this.dialog.addEventListener("close", () => this.stop.abort());
    this.draw();
  }

  /**
   * A file that is refused is one more skip. Trouble with the server ends the import.
   * @param {Upload} upload
   */
  async send({ name, body }) {
    fill(this.now, `Sending ${name}`);
    const before = { ...this.totals };
    const refusal = await whyNot(body);
    if (refusal) {
      this.totals.skipped += 1;
      this.list([{ file: name, line: 1, code: "unreadable", reason: refusal }]);
    } else {
      for await (const news of upload(name, body, this.stop.signal)) {
        for (const key of /** @type {const} */ (["added", "known", "skipped"])) {
          this.totals[key] = before[key] + news[key];
        }
        this.bar.value = (this.bytesDone + news.share * body.size) / (this.bytes || 1);
        fill(this.now, `Reading ${name}`);
        this.list(news.skips);
      }
    }
    this.bytesDone += body.size;
  }

  /** @param {Skip[]} skips */
  list(skips) {
    for (const { file, line, code, reason } of skips) {
      if (this.listed[code] === MOST_SKIPS_SHOWN) continue;
      this.listed[code] = (this.listed[code] ?? 0) + 1;
      const group = this.groups.get(`${file}\n${reason}`);
      if (group) {
        group.childNodes[1].textContent = ", lines ";
        group.append(`, ${line}`);
        continue;
      }
      const where = h("span", {}, file, ", line ", line);
      this.groups.set(`${file}\n${reason}`, where);
      // Other games come last: nothing is wrong with them.
      const next = code === "other-game" ? null : this.skips.querySelector(".other-game");
      this.skips.insertBefore(h("li", { class: code }, sentence(reason), where), next);
      this.skips.hidden = false;
    }
    this.draw();
  }

  draw() {
    const { added, known, skipped } = this.totals;
    const count = (/** @type {number} */ n, /** @type {string} */ label, tone = "") =>
      h("p", {}, h("b", { class: n ? tone : "muted" }, chips(n)), ` ${label}`);
    const counts = [count(added, "added", "good"), count(known, "already here")];
    fill(this.figures, counts, count(skipped, "skipped", "bad"));
  }

  finish() {
    const { added, skipped } = this.totals;
    const stopped = this.stop.signal.aborted && "Stopped. Import it again to get the rest. ";
    const listed = Object.values(this.listed).reduce((sum, count) => sum + count, 0);
    const cut = listed < skipped && `The first ${chips(MOST_SKIPS_SHOWN)} of each kind are listed.`;
    fill(this.now, stopped, cut);
    fill(this.said, `${countOf(added)} added, ${chips(skipped)} skipped.`);
    this.now.hidden = !(stopped || cut);
    this.bar.hidden = true;
    fill(this.button, "Done");
    this.button.className = "primary";
    this.button.onclick = () => this.dialog.close();
    this.button.focus();
  }
}

/** @param {Blob} body */
async function whyNot(body) {
  if (body.size > MAX_UPLOAD) return "a file may hold up to 1 GiB: split this";
  const start = body.slice(0, 1).arrayBuffer();
  return start.then(
    () => null,
    () => "the file cannot be read",
  );
}

/**
 * The server's news of one file, as it comes.
 * @param {string} name
 * @param {Blob} body
 * @param {AbortSignal} signal
 */
async function* upload(name, body, signal) {
  const url = `/api/upload/review?${new URLSearchParams({ name: name.slice(-1000) })}`;
  let error = "the server cannot be reached";
  try {
    const response = await fetch(url, { method: "POST", body, signal });
    for await (const line of linesOf(response)) {
      /** @type {ImportProgress | ImportFailure} */
      const news = JSON.parse(line);
      if ("error" in news) {
        error = news.error;
        break;
      }
      yield news;
      if (news.done) return;
    }
  } catch {
    // `error` says it.
  }
  if (!signal.aborted) throw new Error(`${sentence(error)} What was added is kept.`);
}
