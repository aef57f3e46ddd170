// The handheld's eight buttons, which keys, fingers and gamepads hold down.

import { element, isDialogOpen } from "./document.js";

const PINS = ["UP", "RIGHT", "DOWN", "LEFT", "A", "B", "X", "Y"];

/** @type {Map<string, string>} the pin that each key, finger or gamepad control holds down */
const holds = new Map();
/** @type {(pin: string, down: boolean) => void} */
let report = () => {};

/**
 * @param {string} holder
 * @param {string} pin
 * @param {boolean} down
 */
export function hold(holder, pin, down) {
  const isDown = () => [...holds.values()].includes(pin);
  const wasDown = isDown();
  if (down && !isDialogOpen()) holds.set(holder, pin);
  else holds.delete(holder);
  if (isDown() === wasDown) return;
  element(pin, HTMLButtonElement).classList.toggle("down", !wasDown);
  report(pin, !wasDown);
}

/** @param {string} holder */
export function release(holder) {
  const pin = holds.get(holder);
  if (pin) hold(holder, pin, false);
}

/** @param {typeof report} listener */
export function watchButtons(listener) {
  report = listener;
  addEventListener("blur", () => [...holds.keys()].forEach(release));
  PINS.forEach(watchOnScreen);
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(type, (event) => release(`pointer ${event.pointerId}`));
  }
}

/** @param {string} pin */
function watchOnScreen(pin) {
  const button = element(pin, HTMLButtonElement);
  let wasPointedAt = false;
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  button.addEventListener("pointerdown", (event) => {
    wasPointedAt = true;
    if (event.button === 0) hold(`pointer ${event.pointerId}`, pin, true);
  });
  // A keyboard or a screen reader clicks without a pointer.
  button.addEventListener("click", (event) => {
    if (!wasPointedAt || event.detail === 0) {
      hold("click", pin, true);
      release("click");
    }
    wasPointedAt = false;
  });
}
