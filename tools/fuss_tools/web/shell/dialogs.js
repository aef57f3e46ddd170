// The page's own notices and questions. They are set as text, never as markup.

import { element } from "./document.js";
import { say } from "./texts.js";

const notice = element("notice", HTMLElement);
const question = element("question", HTMLDialogElement);
/** @typedef {"news" | "link" | "storage" | "fault"} Topic News lasts until the game goes on. */
/** @type {Topic} */
let topic = "news";

element("dismiss", HTMLButtonElement).addEventListener("click", () => (notice.hidden = true));

/**
 * @param {string} message
 * @param {Topic} about by which it is taken down when it no longer holds
 */
export function showNotice(message, about = "news") {
  if (topic === "fault" && !notice.hidden) return;
  topic = about;
  notice.hidden = false;
  element("notice-text", HTMLElement).textContent = message;
}

export const hasNotice = () => !notice.hidden;

/** @param {Topic} about */
export function clearNotice(about) {
  if (topic === about) notice.hidden = true;
}

/**
 * @param {string} text
 * @param {string} yes the name of the answer's text
 * @returns {Promise<boolean>}
 */
export function ask(text, yes) {
  element("question-text", HTMLElement).textContent = text;
  element("yes", HTMLButtonElement).textContent = say(yes);
  question.returnValue = "";
  question.showModal();
  return new Promise((answer) => {
    question.addEventListener("close", () => answer(question.returnValue === "yes"), {
      once: true,
    });
  });
}
