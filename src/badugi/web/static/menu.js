// The site's menu. A part of the site can have its link lead back to where the visitor was.
import { byId } from "./dom.js";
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

/** The name of the profile that this page is signed in to, or "". */
export function profileName() {
  return byId("profile").dataset.name ?? "";
}

/** @param {string} name */
export function showProfileName(name) {
  byId("profile").dataset.name = name;
}

/**
 * The name to offer: the profile's, or else the one that was last typed here.
 * @param {string} [otherwise]
 */
export function ownName(otherwise = "") {
  return profileName() || recall("name", otherwise);
}

function drawLinks() {
  for (const link of document.querySelectorAll(".site nav a")) {
    if (link instanceof HTMLAnchorElement) link.search = recall(`menu:${link.pathname}`, "");
  }
}

drawLinks();
