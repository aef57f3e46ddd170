// The screen and the NeoPixels.

import { element, facts, fromHex } from "./document.js";
import { say } from "./texts.js";

const canvas = element("screen", HTMLCanvasElement);
const bay = element("bay", HTMLElement);
const strip = element("leds", HTMLElement);
const reader = element("reader", HTMLElement);
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const image = context.createImageData(canvas.width, canvas.height);
const leds = Array.from({ length: facts.ledCount }, () => document.createElement("i"));
const FULL_GLOW = 30; // an LED at a tenth of its power is bright to the eye

strip.append(...leds);
context.fillRect(0, 0, canvas.width, canvas.height);

/**
 * @param {Uint16Array} rgb565 the whole screen
 * @param {number} left
 * @param {number} top
 * @param {number} right
 * @param {number} bottom
 */
export function paint(rgb565, left, top, right, bottom) {
  const { data, width } = image;
  for (let y = top; y < bottom; y++) {
    for (let at = y * width + left; at < y * width + right; at++) {
      const pixel = rgb565[at];
      data[4 * at] = Math.floor(((pixel >> 11) * 255) / 31);
      data[4 * at + 1] = Math.floor((((pixel >> 5) & 63) * 255) / 63);
      data[4 * at + 2] = Math.floor(((pixel & 31) * 255) / 31);
      data[4 * at + 3] = 255;
    }
  }
  context.putImageData(image, 0, 0, left, top, right - left, bottom - top);
}

/** @param {number} brightness */
export function setBacklight(brightness) {
  canvas.style.opacity = String(brightness);
  element("asleep", HTMLElement).hidden = brightness > 0;
}

/** @param {string} rgb */
export function setLeds(rgb) {
  strip.dataset.rgb = rgb;
  const channels = fromHex(rgb);
  leds.forEach((led, number) => {
    const colour = [...channels.subarray(3 * number, 3 * number + 3)];
    const brightest = Math.max(...colour, 1);
    const hue = colour.map((channel) => Math.round((channel * 255) / brightest));
    const glow = Math.sqrt(Math.min(1, Math.max(...colour) / FULL_GLOW));
    led.style.setProperty("--glow", `rgb(${hue.join(" ")} / ${glow})`);
  });
}

/** @param {string} text with pieces as {red} */
export function describe(text) {
  const spoken = text.replace(/\{(\w+)\}/g, (whole, name) =>
    `piece.${name}` in facts.languages[0].words ? `[${say(`piece.${name}`)}]` : whole,
  );
  if (reader.textContent !== spoken) reader.textContent = spoken;
}

/**
 * A click, unlike a finger going down, is never the start of a pinch. The frame counts as the edge.
 * @param {(x: number, y: number) => void} tap
 */
export function watchTaps(tap) {
  bay.addEventListener("click", ({ clientX, clientY }) => {
    const { left, top, width } = canvas.getBoundingClientRect();
    const pixel = (/** @type {number} */ distance, /** @type {number} */ count) =>
      Math.max(0, Math.min(count - 1, Math.floor((distance * canvas.width) / width)));
    tap(pixel(clientX - left, canvas.width), pixel(clientY - top, canvas.height));
  });
}

// Scale by a whole number of device pixels, unless that wastes much room.
new ResizeObserver(() => {
  const room = Math.min(bay.clientWidth / canvas.width, bay.clientHeight / canvas.height);
  const even = Math.floor(room * devicePixelRatio) / devicePixelRatio;
  const share = devicePixelRatio < 2 && even >= 2 ? 0.75 : 0.95; // a phone needs all of its room
  canvas.style.width = `${canvas.width * (even >= share * room ? even : room)}px`;
}).observe(bay);
