// The dialog that copies a result, or hands it to the system's share sheet.

import { element } from "./document.js";
import { isHosted } from "./links.js";
import { say } from "./texts.js";

const offer = element("open-share", HTMLButtonElement);
const result = element("result", HTMLTextAreaElement);
const send = element("send", HTMLButtonElement);
const copied = element("copied", HTMLElement);

/** @param {boolean} can */
export function setCanShare(can) {
  offer.hidden = !can;
}

/** @param {string} text */
export function share(text) {
  result.value = text;
  copied.textContent = "";
  send.hidden = !("share" in navigator);
  element("unhosted", HTMLElement).hidden = isHosted();
  element("share", HTMLDialogElement).showModal();
  result.style.height = "0";
  result.style.height = `${result.scrollHeight + 4}px`;
  element(send.hidden ? "copy" : "send", HTMLButtonElement).focus();
}

async function copy() {
  try {
    await navigator.clipboard.writeText(result.value);
    copied.textContent = say("copied");
  } catch {
    result.select();
    copied.textContent = say("copy_by_hand");
  }
}

async function openShareSheet() {
  try {
    await navigator.share({ text: result.value });
  } catch (error) {
    const wasCancelled = error instanceof DOMException && error.name === "AbortError";
    if (!wasCancelled) await copy();
  }
}

/** @param {Machine} machine */
export function setUpSharing(machine) {
  offer.addEventListener("click", () => machine.share());
  send.addEventListener("click", openShareSheet);
  element("copy", HTMLButtonElement).addEventListener("click", copy);
}
