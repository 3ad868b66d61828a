// The site's menu. A part of the site can have its link lead back to where the visitor was.
import { recall, remember } from "./memory.js";

/**
 * From now on, on every page, the menu's link to `path` has this query.
 * @param {string} path
 * @param {string} query
 */
export function keepInMenu(path, query) {
  remember(`menu:${path}`, query);
  drawLinks();
}

function drawLinks() {
  for (const link of document.querySelectorAll(".site nav a")) {
    if (link instanceof HTMLAnchorElement) link.search = recall(`menu:${link.pathname}`, "");
  }
}

drawLinks();
