// The keyboard, as buttons and for typing.

import { hold, release } from "./buttons.js";
import { element, isDialogOpen } from "./document.js";

// Q and Z are where French and Hungarian keyboards print A and Y.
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

/**
 * A Latin letter is what is printed on its key. Other scripts go by the place on a US keyboard.
 * @param {KeyboardEvent} event
 */
function pinOf({ key, code }) {
  if (/^[a-z]$/i.test(key)) return KEYS.get(`Key${key.toUpperCase()}`);
  const isPunctuation = /^[!-~]$/.test(key);
  return isPunctuation ? undefined : (KEYS.get(key) ?? KEYS.get(code));
}

/** @param {Machine} machine */
export function watchKeyboard(machine) {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || isDialogOpen()) return;
    // A button that has just been hidden keeps the focus until the next frame.
    const isOnButton = event.target instanceof HTMLButtonElement && event.target.offsetParent;
    if (KEYS_THAT_CLICK.includes(event.code) && isOnButton) return;
    const pin = pinOf(event);
    if (pin) event.preventDefault();
    if (event.repeat) return;
    const isText = /^[\p{Script=Latin}\d-]$/u.test(event.key);
    if (isText && machine.type(event.key, pin !== undefined)) return;
    if (pin) hold(event.code, pin, true);
  });
  addEventListener("keyup", (event) => release(event.code));

  // A click on the game takes the focus from any button, or Enter would go on working that one.
  element("handheld", HTMLElement).addEventListener("mousedown", (event) => {
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    window.focus(); // in a frame, which would otherwise never get the keys
  });
}
