// The page's menu.

import { element } from "./document.js";
import { followPastedLink } from "./links.js";
import { download, load } from "./save-files.js";

const menu = element("menu", HTMLDialogElement);
const chooser = element("chooser", HTMLInputElement);
const pasted = element("pasted", HTMLTextAreaElement);

/** @param {Machine} machine */
export function setUpMenu(machine) {
  element("open-menu", HTMLButtonElement).addEventListener("click", () => menu.showModal());
  element("download", HTMLButtonElement).addEventListener("click", () => download(machine));
  element("load", HTMLButtonElement).addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    menu.close();
    if (file) await load(machine, file);
    chooser.value = ""; // or the same file could not be chosen again
  });
  element("open-link", HTMLButtonElement).addEventListener("click", () => {
    if (!pasted.value.trim()) return pasted.focus();
    menu.close();
    followPastedLink(machine, pasted.value);
    pasted.value = "";
  });
}
