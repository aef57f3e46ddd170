// The browser's storage, which may refuse, and which other tabs share.
//
// Leave it alone until the runtime has started. Asked just as a file:// page begins, Chromium
// sometimes gives it an empty storage.

import { facts } from "./document.js";

const SAVE = "fuss.save";
const SET_ASIDE = "fuss.save.unreadable";

/** @param {string} key */
export function readItem(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 * @returns whether it was stored
 */
export function writeItem(key, value) {
  try {
    localStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

/** @type {string | null} what the storage held when this tab last read or wrote it */
let known = null;

/** @returns whatever is stored as the save, or "". This tab may write from now on. */
export function takeSave() {
  known = readItem(SAVE);
  return known ?? "";
}

/** @param {string} damaged */
export function setAside(damaged) {
  writeItem(SET_ASIDE, damaged);
}

/** @returns the stored save if it is one, or "". This tab gains no right to write. */
export function peekSave() {
  const stored = readItem(SAVE) ?? "";
  return isSector(stored) ? stored : "";
}

/** @param {string} text */
export function isSector(text) {
  return text.length === 2 * facts.saveSize && /^[0-9a-f]*$/.test(text);
}

/**
 * Whether this tab has stored this very save, or read it from there.
 * @param {string} save
 */
export function wasStored(save) {
  return save === known;
}

/** Whether another tab has stored a save since. If it was only erased, ours is still the newest. */
export function isSuperseded() {
  const stored = readItem(SAVE);
  return stored !== null && stored !== known;
}

/**
 * @param {string} save
 * @returns false if the browser refused
 */
export function storeSave(save) {
  if (isSuperseded()) return true;
  if (!writeItem(SAVE, save)) return false;
  known = save;
  return true;
}

/** @type {Map<string, string>} what the storage has refused */
const unstored = new Map();

/**
 * A few bytes that the firmware keeps beside the save.
 * @param {string} name
 * @param {string} hex
 */
export function remember(name, hex) {
  if (writeItem(`fuss.${name}`, hex)) unstored.delete(name);
  else unstored.set(name, hex);
}

/** @param {string} name */
export function recall(name) {
  const hex = unstored.get(name) ?? readItem(`fuss.${name}`) ?? "";
  return /^([0-9a-f]{2})*$/.test(hex) ? hex : "";
}
