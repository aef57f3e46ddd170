// What a change of save would lose. The firmware works it out, and this puts it into words.

import { facts } from "./document.js";
import { say } from "./words.js";

/**
 * @param {Machine} machine
 * @param {string} save the one that would take the place of the machine's
 * @returns a sentence, or "" if nothing would be lost
 */
export function lossesInWords(machine, save) {
  /** @type {Map<number, number>} */
  const counts = new Map(JSON.parse(machine.losses_to(save)));
  const parts = facts.lossTexts.flatMap(([kind, name]) => {
    const count = counts.get(kind);
    return count ? [say(name, count)] : [];
  });
  return parts.length ? say("would_lose", parts.join(", ")) : "";
}
