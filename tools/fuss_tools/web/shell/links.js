// The link in the page's address. It stays there, through any reload, until the game has used it.

import { clearNotice, showNotice } from "./dialogs.js";
import { say } from "./texts.js";

export const isHosted = () => ["http:", "https:"].includes(location.protocol);

/** A file's folders would mean nothing to a friend, and are private. */
export function address() {
  const { origin, pathname, search } = location;
  if (isHosted()) return origin + pathname + search;
  return pathname.match(/[^/]*\.html?$/i)?.[0] ?? "fuss.html";
}

/** @param {Machine} machine */
export function followLink(machine) {
  const fragment = location.hash.slice(1);
  // Trackers add their query to the very end, and some mail programs spell out the ampersands.
  const pairs = [...new URLSearchParams(fragment.replace(/&amp;|\?/g, "&"))];
  clearNotice("news");
  clearNotice("link");
  const complaint = machine.follow_link(JSON.stringify(pairs), fragment);
  if (!complaint) return;
  dropLink();
  showNotice(complaint);
}

/**
 * @param {Machine} machine
 * @param {string} message a link, with any words around it
 */
export function followPastedLink(machine, message) {
  const fragment = message.match(/#(\w+=\S*|tonight)/i)?.[1] ?? message.trim();
  setFragment(`#${fragment}`);
  followLink(machine);
}

export function dropLink() {
  setFragment("");
  clearNotice("link");
}

/** @param {string} fragment */
function setFragment(fragment) {
  history.replaceState(null, "", location.href.split("#")[0] + fragment);
}

/** @param {boolean} waits */
export function setLinkWaits(waits) {
  if (waits) showNotice(say("score_first"), "link");
  else clearNotice("link");
}
