/** What this browser remembers. If it may keep nothing, a seat lasts as long as the page. */

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {}
  return value;
}

/** One for each link. `randomUUID` is missing where a page is not a secure context. */
export function ownToken() {
  const key = `token ${location.pathname}`;
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return recall(key) ?? remember(key, fresh);
}
