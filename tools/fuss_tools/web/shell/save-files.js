// The save as a file, to download and to load.

import { ask, showNotice } from "./dialogs.js";
import { facts, fromHex, toHex } from "./document.js";
import { say } from "./texts.js";

/** @param {Machine} machine */
export function download(machine) {
  const save = machine.save();
  if (machine.load_error(save) === "not_a_save") showNotice(say("nothing_saved"));
  else downloadFile(fromHex(save), "fuss-save.bin");
}

/**
 * @param {BlobPart} content
 * @param {string} name
 */
export function downloadFile(content, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * @param {Machine} machine
 * @param {File} file
 */
export async function load(machine, file) {
  const content = file.size === facts.saveSize && (await file.arrayBuffer().catch(() => null));
  const save = content ? toHex(new Uint8Array(content)) : "";
  const error = save ? machine.load_error(save) : "not_a_save";
  if (error) return showNotice(say(error, file.name));
  const sentences = [say("replace_save", file.name)];
  if (machine.is_damaged(save)) sentences.push(say("damaged_save"));
  sentences.push(describeLosses(machine, save) || say("nothing_lost"));
  if (!(await ask(sentences.join(" "), "replace"))) return;
  machine.load(save);
  showNotice(say("loaded", file.name));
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
