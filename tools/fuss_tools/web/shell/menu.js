// The page's menu, with the save as a file.

import { ask, tell } from "./dialogs.js";
import { element, facts, fromHex, toHex } from "./document.js";
import { lossesInWords } from "./losses.js";
import { say } from "./words.js";

const menu = element("menu", HTMLDialogElement);
const chooser = element("chooser", HTMLInputElement);

/** @param {Machine} machine */
export function offerMenu(machine) {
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
  if (machine.fault_in(save) === "not_a_save") return tell(say("nothing_saved"));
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
  const fault = save ? machine.fault_in(save) : "not_a_save";
  if (fault) return tell(say(fault, file.name));
  const sentences = [say("replace_save", file.name)];
  if (machine.is_damaged(save)) sentences.push(say("damaged_save"));
  sentences.push(lossesInWords(machine, save) || say("nothing_lost"));
  if (await ask(sentences.join(" "), "replace")) machine.load(save);
}
