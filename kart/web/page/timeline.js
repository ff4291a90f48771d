/** Looking things up in a timeline. */

/** @import { Figure, Movement, Point, Shown, Timeline } from "kart/types.js" */

/**
 * How many of the entries have begun by then.
 * @param {ArrayLike<number | [number, ...unknown[]]>} entries In the order of their times.
 * @param {number} time
 */
export function begun(entries, time) {
  let low = 0;
  let high = entries.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    const entry = entries[middle];
    if ((typeof entry === "number" ? entry : entry[0]) <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * @template {keyof Shown} Name
 * @param {Timeline} timeline
 * @param {Name} name
 * @param {number} time
 * @returns {[since: number, value: Shown[Name]]}
 */
export function lastChange(timeline, name, time) {
  const changes = timeline.channels[name];
  return changes[Math.max(0, begun(changes, time) - 1)];
}

/** @type {<Name extends keyof Shown>(timeline: Timeline, name: Name, time: number) => Shown[Name]} */
export const shown = (timeline, name, time) => lastChange(timeline, name, time)[1];

/**
 * @param {Timeline} timeline
 * @param {number} time
 * @returns {Record<string, Figure>}
 */
export function figuresAt(timeline, time) {
  const named = Object.entries(timeline.figures);
  return Object.fromEntries(named.map(([name, each]) => [name, figureAt(timeline, each, time)]));
}

/**
 * @param {Timeline} timeline
 * @param {Movement} movement
 * @param {number} time
 * @returns {Figure}
 */
function figureAt(timeline, { height, side, keys }, time) {
  const next = begun(keys, time);
  const before = keys[Math.max(0, next - 1)];
  const after = keys[Math.min(keys.length - 1, next)];
  const share = after === before ? 0 : (time - before[0]) / (after[0] - before[0]);
  const [, x, y, heading, lift, opacity, along, across] = before.map(
    (value, index) => value + (after[index] - value) * share,
  );
  const art = timeline.drawings[before[8]];
  return { art, height, side, x, y, heading, lift, opacity, stretch: [along, across] };
}

/**
 * @param {Timeline} timeline
 * @param {Movement} movement
 * @param {number} start
 * @param {number} end
 * @returns {Point[]}
 */
export function pathBetween(timeline, movement, start, end) {
  const [first, last] = [start, end].map((time) => figureAt(timeline, movement, time));
  const keys = movement.keys.slice(begun(movement.keys, start), begun(movement.keys, end));
  /** @type {Point[]} */
  const between = keys.map(([, x, y]) => [x, y]);
  return [[first.x, first.y], ...between, [last.x, last.y]];
}

/**
 * Whether it is there from the start, and never changes.
 * @param {Movement} movement
 */
export function standsStill({ keys }) {
  return keys[keys.length - 1][0] === 0;
}
