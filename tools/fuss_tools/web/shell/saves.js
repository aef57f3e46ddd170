// Keeps the save: from another tab, from damage, and from a browser that refuses or erases it.

import { clearNotice, hasNotice, showNotice } from "./dialogs.js";
import { element, fromHex } from "./document.js";
import { followLink } from "./links.js";
import { describeLosses, download, downloadFile } from "./save-files.js";
import { setTone } from "./speaker.js";
import * as storage from "./storage.js";
import { say } from "./texts.js";

const ADVISED_AT = "fuss.advised";
const GAMES_BETWEEN_ADVICE = 20;

const elsewhere = element("elsewhere", HTMLDialogElement);
const damaged = element("damaged", HTMLDialogElement);
const rescue = element("rescue", HTMLButtonElement);
let isRefused = false;
let achievements = 0;
/** @type {Promise<boolean> | undefined} */
let lasting;
/** @type {Machine} */
let machine;

/** While the player is asked, the firmware must not touch the save. */
export const isHalted = () => elsewhere.open || damaged.open;

/** @param {Machine} started */
export function setUpSaves(started) {
  machine = started;
  addEventListener("storage", stopIfSuperseded);
  rescue.addEventListener("click", () => download(machine));
  elsewhere.addEventListener("close", startWithStoredSave);
  startWithStoredSave();
}

function startWithStoredSave() {
  const stored = storage.takeSave();
  const save = storage.isSector(stored) ? stored : "";
  machine.restart_with(save);
  followLink(machine);
  if (stored && (!save || machine.is_damaged(save))) warnOfDamage(stored, save);
}

/**
 * @param {string} stored
 * @param {string} save the same, if it has the form of one
 */
function warnOfDamage(stored, save) {
  storage.setAside(stored);
  element("keep-damaged", HTMLButtonElement).onclick = () =>
    downloadFile(save ? fromHex(save) : stored, "fuss-save-damaged.bin");
  damaged.addEventListener("close", () => save && machine.load(save), { once: true });
  damaged.showModal();
}

/** @param {string} save */
export function store(save) {
  stopIfSuperseded();
  clearNotice("news");
  const wasRefused = isRefused;
  isRefused = !storage.storeSave(save);
  if (!isRefused) clearNotice("storage");
  else if (!wasRefused) showNotice(say("no_storage"), "storage");
}

function stopIfSuperseded() {
  if (!storage.isSuperseded() || elsewhere.open) return;
  setTone(0);
  elsewhere.showModal();
  queueMicrotask(warnOfUnstored); // the machine may be in mid-call
}

/** Of what only this tab has, because the browser refused to store it. */
function warnOfUnstored() {
  const isStored = storage.wasStored(machine.save());
  const lost = isStored ? "" : describeLosses(machine, storage.peekSave());
  element("unstored", HTMLElement).textContent = lost;
  rescue.hidden = !lost;
}

/**
 * Asks for lasting storage only once there is something to lose, since Firefox asks the player.
 * @param {number} count of finished games and solved puzzles
 */
export async function setAchievements(count) {
  if (count === achievements) return;
  achievements = count;
  const lasts =
    count === 0 || (await (lasting ??= navigator.storage?.persist?.().catch(() => false)));
  element("may-be-erased", HTMLElement).hidden = Boolean(lasts);
  const advisedAt = Number(storage.readItem(ADVISED_AT) ?? -Infinity);
  if (lasts || hasNotice() || count < advisedAt + GAMES_BETWEEN_ADVICE) return;
  storage.writeItem(ADVISED_AT, String(count));
  showNotice(say("may_be_erased"));
}
