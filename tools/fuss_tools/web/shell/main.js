// Connects the firmware to the page, and runs it for the length of each animation frame.

import { watchButtons } from "./buttons.js";
import { showNotice } from "./dialogs.js";
import { facts } from "./document.js";
import { pollGamepads } from "./gamepads.js";
import { watchKeyboard } from "./keyboard.js";
import { address, dropLink, followLink, isHosted, setLinkWaits } from "./links.js";
import { setUpMenu } from "./menu.js";
import { startRuntime } from "./runtime.js";
import { isHalted, setAchievements, setUpSaves, store } from "./saves.js";
import { describe, paint, setBacklight, setLeds, watchTaps } from "./screen.js";
import { setCanShare, setUpSharing, share } from "./sharing.js";
import { setUpMute, setTone } from "./speaker.js";
import { recall, remember } from "./storage.js";
import { language, say, setLanguage } from "./texts.js";

const LONGEST_FRAME_MS = 100; // a tab that was hidden has no hours to catch up on
const SPEAK_AFTER_MS = 250; // once the screen is still, so that an animation is not read out
const SPEAK_AT_LATEST_MS = 1500;

let wasPainted = false;

/** @param {unknown} cause */
function halt(cause) {
  console.error(cause);
  setTone(0);
  showNotice(say("stopped", String(cause)), "fault");
}

function today() {
  const now = new Date();
  return `${now.getFullYear()}-${now.getMonth() + 1}-${now.getDate()}`;
}

/** Only the hosted page names one. Without it the game still plays, as long as it is online. */
function installWorker() {
  const worker = document.querySelector("[data-worker]")?.getAttribute("data-worker");
  if (worker && isHosted()) navigator.serviceWorker?.register(worker).catch(console.warn);
}

async function main() {
  const { machine, run, memory } = await startRuntime({
    facts: JSON.stringify(facts.chip),
    paint(start, ...box) {
      paint(new Uint16Array(memory().buffer, start), ...box);
      wasPainted = true;
    },
    describe,
    set_backlight: setBacklight,
    set_leds: setLeds,
    set_tone: setTone,
    set_language: setLanguage,
    random_byte: () => crypto.getRandomValues(new Uint8Array(1))[0],
    store,
    set_achievements: (count) => void setAchievements(count),
    remember,
    recall,
    language: () => language,
    say,
    wants_less_motion: () => matchMedia("(prefers-reduced-motion: reduce)").matches,
    today,
    address,
    is_hosted: isHosted,
    set_link_waits: setLinkWaits,
    drop_link: dropLink,
    set_can_share: setCanShare,
    share,
    halt,
  });

  setUpSaves(machine);
  if (!isHalted()) run(0);
  watchButtons(machine.set_button);
  watchKeyboard(machine);
  watchTaps(machine.touch);
  setUpMenu(machine);
  setUpSharing(machine);
  setUpMute();
  addEventListener("hashchange", () => followLink(machine));
  installWorker();

  let then = Math.floor(performance.now());
  let speakAt = Infinity;
  let speakBy = Infinity;

  /** @param {number} time */
  function frame(time) {
    const now = Math.max(then, Math.floor(time));
    pollGamepads();
    if (!isHalted()) run(Math.min(now - then, LONGEST_FRAME_MS));
    then = now;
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
