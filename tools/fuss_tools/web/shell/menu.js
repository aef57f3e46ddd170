// The page's menu, which downloads and loads the save as a file.

import { ask, showNotice } from "./dialogs.js";
import { element, facts, fromHex, toHex } from "./document.js";
import { say } from "./texts.js";

const menu = element("menu", HTMLDialogElement);
const chooser = element("chooser", HTMLInputElement);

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
}

/** @param {Machine} machine */
export function download(machine) {
  const save = machine.save();
  menu.close();
  if (machine.load_error(save) === "not_a_save") return showNotice(say("nothing_saved"));
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([fromHex(save)]));
  link.download = "fuss-save.bin";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * @param {Machine} machine
 * @param {File} file
 */
async function load(machine, file) {
  const content = file.size === facts.saveSize && (await file.arrayBuffer().catch(() => null));
  const save = content ? toHex(new Uint8Array(content)) : "";
  const error = save ? machine.load_error(save) : "not_a_save";
  if (error) return showNotice(say(error, file.name));
  const sentences = [say("replace_save", file.name)];
  if (machine.is_damaged(save)) sentences.push(say("damaged_save"));
  sentences.push(describeLosses(machine, save) || say("nothing_lost"));
  if (await ask(sentences.join(" "), "replace")) machine.load(save);
}

/**
 * What a change of save would lose. The firmware works it out.
 * @param {Machine} machine
 * @param {string} save the one that would replace the machine's
 * @returns a sentence, or "" if nothing would be lost
 */
export function describeLosses(machine, save) {
  /** @type {Map<number, number>} */
  const counts = new Map(JSON.parse(machine.losses_to(save)));
  const parts = facts.lossTexts.flatMap(([kind, name]) => {
    const count = counts.get(kind);
    return count ? [say(name, count)] : [];
  });
  return parts.length ? say("would_lose", parts.join(", ")) : "";
}
