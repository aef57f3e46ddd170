// What `fuss web` has put into the page.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return found;
}

export const isDialogOpen = () => document.querySelector("dialog[open]") !== null;

/** @type {Facts} */
export const facts = JSON.parse(element("facts", HTMLScriptElement).text);

/** @param {string} id */
export function unpacked(id) {
  const packed = new Blob([bytesOf(atob(element(id, HTMLScriptElement).text))]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
}

/** @param {string} text with one character for each byte */
export function bytesOf(text) {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** @param {Iterable<number>} bytes */
export function toHex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} hex */
export function fromHex(hex) {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
}
