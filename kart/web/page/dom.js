/** Finding and making elements. Text goes in only as text. */

export const CALM = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new TypeError(`#${id} is missing`);
  return found;
}

/** @param {string} id */
export function part(id) {
  return find(id, HTMLElement);
}

/**
 * @param {string} id
 * @param {string} text
 * @returns {boolean} Whether it has changed.
 */
export function write(id, text) {
  const changed = part(id).textContent !== text;
  if (changed) part(id).textContent = text;
  return changed;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Give it the inks of that player, or of none.
 * @template {HTMLElement} Kind
 * @param {string | null} colour
 * @param {Kind} element
 */
export function inked(colour, element) {
  if (element.dataset.ink) element.classList.remove(element.dataset.ink);
  if (colour) element.classList.add(colour);
  element.dataset.ink = colour ?? "";
  return element;
}

/**
 * Who drives a kart, as a round picture with the pattern that needs no colour.
 * @param {Record<string, string>} drawings
 * @param {string} colour
 * @param {string} art
 */
export function faceOf(drawings, colour, art) {
  const pictures = [art, `patterns/${colour}`].map((name) =>
    make("img", { src: addressOf(drawings[name]), alt: "" }),
  );
  return make("span", { className: `face ${colour}` }, ...pictures);
}

/** @param {Record<string, string>} fonts */
export function addFonts(fonts) {
  for (const [weight, file] of Object.entries(fonts)) {
    document.fonts.add(new FontFace("Fredoka", bytesOf(file), { weight }));
  }
}

/**
 * @param {Element} button
 * @param {boolean} pressed
 */
export function press(button, pressed) {
  button.setAttribute("aria-pressed", String(pressed));
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
export function penOf(canvas, settings) {
  const pen = canvas.getContext("2d", settings);
  if (!pen) throw new TypeError("there is no canvas");
  return pen;
}

/** @param {string} base64 */
export function bytesOf(base64) {
  return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
}

/** @param {string} svg */
export function addressOf(svg) {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}
