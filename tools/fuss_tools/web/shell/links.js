// Links to a challenge or a puzzle: those that open the page, and the one that a game ends with.

import { showNotice } from "./dialogs.js";
import { element, facts, toHex } from "./document.js";
import { language, say } from "./texts.js";

const LONGEST_QUOTE = 40;
const CHALLENGE_PARTS = /^(board|night|board,night)(,rules)?$/;
const OUTCOMES = ["won", "caught", "dawn"]; // from the engine's 1 on
const offer = element("open-share", HTMLButtonElement);
const result = element("result", HTMLTextAreaElement);
const copied = element("copied", HTMLElement);

class BadLink extends Error {
  /**
   * @param {string} name of the page's text
   * @param {string} part of the link
   * @param {number[]} numbers
   */
  constructor(name, part, ...numbers) {
    const quote = part.length > LONGEST_QUOTE ? `${part.slice(0, LONGEST_QUOTE)}…` : part;
    super(say(name, quote, ...numbers));
  }
}

/**
 * @param {string} fragment
 * @param {Machine} machine
 */
function placeOf(fragment, machine) {
  const parts = new URLSearchParams(fragment);
  const names = [...parts.keys()].sort().join();
  if (names === "puzzle") {
    const puzzle = parts.get("puzzle") ?? "";
    if (!Object.hasOwn(facts.puzzlePlaces, puzzle)) throw new BadLink("no_puzzle", puzzle);
    return facts.puzzlePlaces[puzzle];
  }
  const rules = parts.get("rules") ?? "";
  const areRulesKnown = /^([0-9a-f]{2})*$/i.test(rules) && machine.knows_rules(rules);
  if (!CHALLENGE_PARTS.test(names) || !areRulesKnown) throw new BadLink("bad_link", fragment);
  const [key, night] = [parts.get("board") ?? "solo", parts.get("night")];
  const board = facts.boards.find((known) => known.key === key || known.id === key);
  if (!board) throw new BadLink("no_board", key);
  const number = Number(night);
  if (night !== null && !(/^\d+$/.test(night) && number >= 1 && number <= facts.lastNight)) {
    throw new BadLink("no_night", night, facts.lastNight);
  }
  return facts.challengePlace + board.id + toHex([number >> 8, number & 0xff]) + rules;
}

/**
 * The link is used up, so that a reload continues the game instead of offering it again.
 * @param {Machine} machine
 */
export function followLink(machine) {
  const fragment = location.hash.slice(1);
  if (!fragment) return;
  history.replaceState(null, "", location.href.split("#")[0]);
  try {
    if (!machine.resume_at(placeOf(fragment, machine), language)) showNotice(say("score_first"));
  } catch (error) {
    if (!(error instanceof BadLink)) throw error;
    showNotice(error.message);
  }
}

/** A file's folders would mean nothing to a friend, and are private. */
function address() {
  const { protocol, origin, pathname } = location;
  return protocol === "file:" ? pathname.replace(/.*\//, "") : origin + pathname;
}

/** @type {Shell["offer_result"]} */
export function offerResult(json) {
  /** @type {Result} */
  const { board: id, seed, rules, outcome, score, turns, hinted } = JSON.parse(json);
  const board = facts.boards.find((known) => known.id === id);
  if (!board) return;
  const night = seed <= facts.lastNight ? seed : 0;
  // An added board goes by its id if a board before it has the same name.
  const first = facts.boards.find((known) => known.key === board.key);
  const link = new URLSearchParams(night ? { night: String(night) } : {});
  link.set("board", first === board ? board.key : id);
  if (rules) link.set("rules", rules);
  const name = board.names[language];
  result.value = [
    `FUSS: ${night ? say("on_night", name, night) : name}`,
    say(OUTCOMES[outcome - 1], score, turns) + (hinted ? ` ${say("hinted")}` : ""),
    `${address()}#${link}`,
  ].join("\n");
  offer.hidden = false;
}

offer.addEventListener("click", () => {
  copied.textContent = "";
  element("share", HTMLDialogElement).showModal();
});

element("copy", HTMLButtonElement).addEventListener("click", async () => {
  result.select();
  try {
    await navigator.clipboard.writeText(result.value);
    copied.textContent = say("copied");
  } catch {
    copied.textContent = say("copy_by_hand");
  }
});
