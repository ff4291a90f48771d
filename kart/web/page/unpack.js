/** The data within the page. */

import { part } from "kart/dom.js";

/** @param {string} base64 */
export function bytesOf(base64) {
  return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
}

/** @returns {Promise<import("kart/types.js").Race>} */
export function unpack() {
  const packed = new Blob([bytesOf(part("race").textContent ?? "")]).stream();
  return new Response(packed.pipeThrough(new DecompressionStream("gzip"))).json();
}
