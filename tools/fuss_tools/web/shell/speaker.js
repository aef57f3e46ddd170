// The speaker: one square wave. Browsers allow it only after a press.

import { element } from "./document.js";
import { readItem, writeItem } from "./storage.js";

const VOLUME = 0.04;
const FADE_SECONDS = 0.003; // against clicks
const MUTED = "fuss.muted";

const mute = element("mute", HTMLButtonElement);
let isMuted = false;
let tone = 0;
/** @type {{context: AudioContext, wave: OscillatorNode, gain: GainNode} | undefined} */
let audio;

/** @param {number} hertz 0 for silence */
export function setTone(hertz) {
  tone = hertz;
  if (!audio) return;
  const now = audio.context.currentTime;
  if (tone) audio.wave.frequency.setValueAtTime(tone, now);
  audio.gain.gain.setTargetAtTime(tone && !isMuted ? VOLUME : 0, now, FADE_SECONDS);
}

function switchOn() {
  if (!audio) {
    const context = new AudioContext();
    const wave = new OscillatorNode(context, { type: "square" });
    const gain = new GainNode(context, { gain: 0 });
    wave.connect(gain).connect(context.destination);
    wave.start();
    audio = { context, wave, gain };
  }
  void audio.context.resume();
}

for (const type of ["keydown", "pointerup"]) addEventListener(type, switchOn);
addEventListener("gamepadconnected", switchOn);
document.addEventListener("visibilitychange", () => {
  void (document.hidden ? audio?.context.suspend() : audio?.context.resume());
});

export function setUpMute() {
  isMuted = readItem(MUTED) === "true";
  mute.setAttribute("aria-pressed", String(isMuted));
  mute.addEventListener("click", () => {
    isMuted = !isMuted;
    mute.setAttribute("aria-pressed", String(isMuted));
    writeItem(MUTED, String(isMuted));
    setTone(tone);
  });
}
