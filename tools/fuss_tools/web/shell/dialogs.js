// What the page itself says and asks. All of it is set as text, never as markup.

import { element } from "./document.js";
import { say } from "./words.js";

const notice = element("notice", HTMLElement);
const question = element("question", HTMLDialogElement);

element("dismiss", HTMLButtonElement).addEventListener("click", () => (notice.hidden = true));

/** @param {string} message */
export function tell(message) {
  notice.hidden = false;
  element("notice-text", HTMLElement).textContent = message;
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
