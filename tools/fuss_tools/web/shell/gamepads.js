// Gamepads, as buttons.

import { hold, release } from "./buttons.js";

// The standard layout.
const BUTTONS = { A: 0, B: 1, X: 2, Y: 3, UP: 12, DOWN: 13, LEFT: 14, RIGHT: 15 };
const STICK = { LEFT: [0, -1], RIGHT: [0, 1], UP: [1, -1], DOWN: [1, 1] };
const STICK_PRESS = 0.7;
const STICK_RELEASE = 0.4;
// Outside that layout, a D-pad may be a hat: eight ways, clockwise from up, spread from -1 to 1.
const HAT_AXIS = 9;
const HAT = { UP: 0, RIGHT: 2, DOWN: 4, LEFT: 6 };

/** @type {Set<string>} A control counts once it has been seen at rest, which a pedal never is. */
const trusted = new Set();
/** @type {Set<string>} */
let pushed = new Set();

/** Every window gets a gamepad's input, so only the one with the focus may use it. */
function gamepads() {
  try {
    return document.hasFocus() ? navigator.getGamepads().filter((pad) => pad !== null) : [];
  } catch {
    return []; // the host forbids them, or the browser has none
  }
}

/**
 * @param {Gamepad} pad
 * @returns {Generator<[control: string, pin: string, isDown: boolean]>}
 */
function* controlsOf(pad) {
  const name = `pad ${pad.index} ${pad.id}`;
  for (const [pin, number] of Object.entries(BUTTONS)) {
    yield [`${name} button ${pin}`, pin, pad.buttons[number]?.pressed ?? false];
  }
  for (const [pin, [axis, sign]] of Object.entries(STICK)) {
    const control = `${name} stick ${pin}`;
    const limit = trusted.has(control) && !pushed.has(control) ? STICK_PRESS : STICK_RELEASE;
    yield [control, pin, sign * pad.axes[axis] > limit];
  }
  const way = pad.mapping === "standard" ? NaN : (pad.axes[HAT_AXIS] + 1) * 3.5;
  for (const [pin, own] of Object.entries(HAT)) {
    yield [`${name} hat ${pin}`, pin, Math.abs(way - own) < 0.25];
  }
}

export function pollGamepads() {
  /** @type {Set<string>} */
  const now = new Set();
  for (const pad of gamepads()) {
    for (const [control, pin, isDown] of controlsOf(pad)) {
      if (!isDown) trusted.add(control);
      if (!isDown || !trusted.has(control)) continue;
      now.add(control);
      if (!pushed.has(control)) hold(control, pin, true);
    }
  }
  for (const control of pushed) if (!now.has(control)) release(control);
  pushed = now;
}
