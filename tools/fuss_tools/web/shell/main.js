// Connects the firmware to the page, and runs it for the length of each animation frame.

import { pollGamepads, watchButtons } from "./buttons.js";
import { showNotice } from "./dialogs.js";
import { element, facts } from "./document.js";
import { describe, paint, setBacklight, setLeds } from "./screen.js";
import { followLink, offerResult } from "./links.js";
import { describeLosses, download, setUpMenu } from "./menu.js";
import { startRuntime } from "./runtime.js";
import { setUpMute, setTone } from "./speaker.js";
import { isSuperseded, peekSave, storeSave, takeSave, wasStored } from "./storage.js";
import { language, say, setLanguage } from "./texts.js";

const LONGEST_FRAME_MS = 100; // a tab that was hidden has no hours to catch up on
const SPEAK_AFTER_MS = 250; // once the screen is still, so that an animation is not read out
const SPEAK_AT_LATEST_MS = 1500;

const elsewhere = element("elsewhere", HTMLDialogElement);
const rescue = element("rescue", HTMLButtonElement);
let isNewlySuperseded = false;
let hasWarned = false;
let wasPainted = false;

/** @param {unknown} cause */
function halt(cause) {
  console.error(cause);
  setTone(0);
  showNotice(say("stopped", String(cause)));
}

/** @param {string} save */
function store(save) {
  stopIfSuperseded();
  if (!storeSave(save) && !hasWarned) {
    hasWarned = true;
    showNotice(say("no_storage"));
  }
}

function stopIfSuperseded() {
  if (!isSuperseded() || elsewhere.open) return;
  setTone(0);
  elsewhere.showModal();
  isNewlySuperseded = true; // the machine may be in mid-call, so it is asked after the frame
}

/**
 * Warns of what only this tab has, because the browser refused to store it.
 * @param {Machine} machine
 */
function warnOfUnstored(machine) {
  const lost = wasStored(machine.save()) ? "" : describeLosses(machine, peekSave());
  element("unstored", HTMLElement).textContent = lost;
  rescue.hidden = !lost;
}

async function main() {
  const { machine, run, memory } = await startRuntime({
    facts: JSON.stringify(facts.chip),
    paint(address, ...box) {
      paint(new Uint16Array(memory().buffer, address), ...box);
      wasPainted = true;
    },
    describe,
    set_backlight: setBacklight,
    set_leds: setLeds,
    set_tone: setTone,
    set_language: setLanguage,
    random_byte: () => crypto.getRandomValues(new Uint8Array(1))[0],
    store,
    offer_result: offerResult,
    halt,
  });

  machine.restart_with(takeSave());
  followLink(machine);
  run(0);
  watchButtons(machine.set_button);
  setUpMenu(machine);
  setUpMute();
  addEventListener("storage", stopIfSuperseded);
  addEventListener("hashchange", () => elsewhere.open || followLink(machine));
  rescue.addEventListener("click", () => download(machine));
  elsewhere.addEventListener("close", () => {
    machine.restart_with(takeSave());
    followLink(machine);
  });

  let then = Math.floor(performance.now());
  let speakAt = Infinity;
  let speakBy = Infinity;

  /** @param {number} time */
  function frame(time) {
    const now = Math.max(then, Math.floor(time));
    pollGamepads();
    if (!elsewhere.open) run(Math.min(now - then, LONGEST_FRAME_MS));
    then = now;
    if (isNewlySuperseded) warnOfUnstored(machine);
    isNewlySuperseded = false;
    if (wasPainted) {
      speakBy = Math.min(speakBy, now + SPEAK_AT_LATEST_MS);
      speakAt = Math.min(speakBy, now + SPEAK_AFTER_MS);
      wasPainted = false;
    }
    if (now >= speakAt) {
      speakAt = speakBy = Infinity;
      machine.describe();
    }
    requestAnimationFrame(frame); // which a hidden tab never gets
  }

  addEventListener("error", (event) => event.error && halt(event.error));
  requestAnimationFrame(frame);
}

setLanguage(language);
main().catch(halt);
