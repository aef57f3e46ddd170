// Keyboard, pointers and gamepads, as the handheld's eight buttons.

import { element } from "./document.js";

// By position. Q and Z are where French and Hungarian keyboards print A and Y.
const KEYS = new Map(
  Object.entries({
    UP: "ArrowUp",
    RIGHT: "ArrowRight",
    DOWN: "ArrowDown",
    LEFT: "ArrowLeft",
    A: "KeyA KeyQ Enter NumpadEnter Space",
    B: "KeyB Escape Backspace",
    X: "KeyX",
    Y: "KeyY KeyZ",
  }).flatMap(([pin, codes]) => codes.split(" ").map((code) => [code, pin])),
);
const KEYS_THAT_CLICK = ["Enter", "NumpadEnter", "Space"];

// The standard gamepad layout.
const PAD_BUTTONS = { A: 0, B: 1, X: 2, Y: 3, UP: 12, DOWN: 13, LEFT: 14, RIGHT: 15 };
const STICK = { LEFT: [0, -1], RIGHT: [0, 1], UP: [1, -1], DOWN: [1, 1] };
const STICK_PRESS = 0.7;
const STICK_RELEASE = 0.4;

/** @type {Map<string, string>} the pin that each key, finger or gamepad control holds down */
const holds = new Map();
/** @type {(pin: string, down: boolean) => void} */
let report = () => {};

const isDialogOpen = () => document.querySelector("dialog[open]") !== null;

/**
 * @param {string} holder
 * @param {string} pin
 * @param {boolean} down
 */
function hold(holder, pin, down) {
  const isDown = () => [...holds.values()].includes(pin);
  const wasDown = isDown();
  if (down && !isDialogOpen()) holds.set(holder, pin);
  else holds.delete(holder);
  if (isDown() === wasDown) return;
  element(pin, HTMLButtonElement).classList.toggle("down", !wasDown);
  report(pin, !wasDown);
}

/** @param {string} holder */
function release(holder) {
  const pin = holds.get(holder);
  if (pin) hold(holder, pin, false);
}

/** @param {typeof report} listener */
export function watchButtons(listener) {
  report = listener;
  addEventListener("keydown", (event) => {
    const pin = KEYS.get(event.code);
    if (!pin || event.ctrlKey || event.metaKey || event.altKey || isDialogOpen()) return;
    if (KEYS_THAT_CLICK.includes(event.code) && event.target instanceof HTMLButtonElement) return;
    event.preventDefault();
    if (!event.repeat) hold(event.code, pin, true);
  });
  addEventListener("keyup", (event) => release(event.code));
  addEventListener("blur", () => [...holds.keys()].forEach(release));

  // The mouse leaves the focus alone, or Enter would click what was clicked last.
  element("handheld", HTMLElement).addEventListener("mousedown", (event) => event.preventDefault());
  for (const pin of Object.keys(PAD_BUTTONS)) watchOnScreen(pin);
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

/** Every window gets a gamepad's input, so only the one with the focus may use it. */
export function pollGamepads() {
  const pads = document.hasFocus() ? (navigator.getGamepads?.() ?? []) : [];
  const present = pads.filter((pad) => pad !== null);
  for (const [pin, number] of Object.entries(PAD_BUTTONS)) {
    const isPressed = present.some((pad) => pad.buttons[number]?.pressed);
    if (isPressed !== holds.has(`pad ${pin}`)) hold(`pad ${pin}`, pin, isPressed);
  }
  for (const [pin, [axis, sign]] of Object.entries(STICK)) {
    const wasPushed = holds.has(`stick ${pin}`);
    const limit = wasPushed ? STICK_RELEASE : STICK_PRESS;
    const isPushed = present.some((pad) => sign * pad.axes[axis] > limit);
    if (isPushed !== wasPushed) hold(`stick ${pin}`, pin, isPushed);
  }
}
