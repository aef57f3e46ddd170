// The page's own texts: in the browser's language until the game has been given one.

import { facts } from "./document.js";

const codes = facts.languages.map(({ code }) => code);
const preferred = navigator.languages.map((tag) => codes.indexOf(tag.split("-")[0]));

export let language = preferred.find((number) => number >= 0) ?? 0;

/**
 * @param {string} name under [web] in the language files
 * @param {(string | number)[]} values
 */
export function say(name, ...values) {
  return facts.languages[language].words[name].replace(/%[sd]/g, () => String(values.shift()));
}

/** @param {number} number */
export function setLanguage(number) {
  if (number >= codes.length || codes[number] === document.documentElement.lang) return;
  language = number;
  document.documentElement.lang = codes[number];
  for (const holder of document.querySelectorAll("[data-text]")) {
    holder.textContent = say(holder.getAttribute("data-text") ?? "");
  }
  for (const holder of document.querySelectorAll("[data-label]")) {
    const label = say(holder.getAttribute("data-label") ?? "");
    holder.setAttribute("aria-label", label);
    if (holder.matches(".tools button")) holder.setAttribute("title", label);
  }
}
