/** The page of a recorded race: its controls, and its loop. */

import { Clock } from "kart/clock.js";
import { addFonts, bytesOf, find, make, part, press, write } from "kart/dom.js";
import { framesOf } from "kart/frames.js";
import { showTheLog } from "kart/log.js";
import { Overview } from "kart/overview.js";
import { Panels } from "kart/panels.js";
import { ReviewPanel } from "kart/review.js";
import { Speaker } from "kart/speaker.js";
import { picturesOf } from "kart/table.js";
import { begun, shown } from "kart/timeline.js";

const packed = new Blob([bytesOf(part("race").textContent ?? "")]).stream();
/** @type {import("kart/types.js").Race} */
export const race = await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).json();
const { looks, timeline } = race;
const { rests } = timeline;
addFonts(looks.fonts);
const position = find("position", HTMLInputElement);
const speed = find("speed", HTMLSelectElement);
const clock = new Clock(rests);
const speaker = new Speaker(looks.sounds);
const table = new Overview(find("canvas", HTMLCanvasElement), looks, await picturesOf(looks));
const panels = new Panels(race, looks.drawings);
for (const [colour, title] of Object.entries(race.follow)) {
  const onclick = () => table.follow(colour === table.followed ? null : colour);
  const button = { id: `follow-${colour}`, className: "follow", ariaLabel: title, onclick };
  panels.places[colour].append(make("button", button));
}
const review = new ReviewPanel(race, ({ number }) => clock.stopAfter(number - 1));
/** @type {string | null} */
let sheet = null;
const askForAFrame = framesOf(frame);

/** @param {string | null} name */
function openSheet(name) {
  sheet = name === sheet ? null : name;
  for (const each of ["more", "review"]) {
    part(each).hidden = each !== sheet;
    press(part(`show-${each}`), each === sheet);
  }
}

/** The chosen one, from just before its move until just after. */
function findingNow() {
  const finding = sheet === "review" ? review.chosen : undefined;
  const near =
    finding && rests[finding.number - 1] <= clock.time && clock.time <= rests[finding.number];
  return near ? finding : undefined;
}

/** @param {number} seconds */
function frame(seconds) {
  if (clock.playing) speaker.playBetween(timeline.cues, ...clock.advance(seconds));
  const finding = findingNow();
  const panning = table.draw(timeline, clock.time, seconds, finding);
  panels.show(timeline, clock.time);
  write("caption", shown(timeline, "caption", clock.time));
  showTheLog(timeline.log, clock.time, (action) => clock.show([[action - 1, action]]));
  showControls();
  part("notices").classList.toggle("low", table.watchesTheTop);
  part("key").hidden = !finding?.compares;
  return clock.playing || panning;
}

function showControls() {
  const play = part("play");
  write("play", play.dataset[clock.playing ? "pause" : "play"] ?? "");
  play.classList.toggle("playing", clock.playing);
  position.valueAsNumber = clock.time;
  position.style.setProperty("--done", `${clock.time / (clock.length || 1)}`);
  part("start").hidden = clock.playing || clock.time > 0;
  press(part("highlights"), showsHighlights());
  press(part("closer"), table.closer);
  press(part("sound"), !speaker.muted);
  for (const colour in race.follow) press(part(`follow-${colour}`), colour === table.followed);
}

function showsHighlights() {
  return race.highlights.includes(clock.clips[0]);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const done = begun(rests, clock.time) - 1;
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    " ": () => clock.toggle(),
    Escape: () => openSheet(null),
    ArrowLeft: () => clock.stopAfter(clock.time > rests[done] ? done : done - 1),
    ArrowRight: () => clock.stopAfter(done + 1),
  };
  const ownKey = event.key === " " && event.target instanceof HTMLButtonElement;
  // Space would only open the list of speeds again.
  if (event.key === " ") speed.blur();
  if (ownKey || document.activeElement === speed || event.altKey || event.metaKey) return;
  if (event.key in actions) event.preventDefault();
  actions[event.key]?.();
}

const clicks = {
  play: () => clock.toggle(),
  start: () => clock.toggle(),
  canvas: () => clock.toggle(),
  highlights: () => (showsHighlights() ? clock.seek(clock.time) : clock.show(race.highlights)),
  closer: () => table.zoom(!table.closer),
  sound: () => {
    speaker.muted = !speaker.muted;
  },
  "show-more": () => openSheet("more"),
  "show-review": () => openSheet("review"),
};
for (const [id, action] of Object.entries(clicks)) part(id).addEventListener("click", action);
find("highlights", HTMLButtonElement).disabled = !race.highlights.length;
position.max = `${clock.length}`;
position.addEventListener("input", () => clock.seek(position.valueAsNumber));
for (const [value, words] of race.speeds) {
  speed.append(make("option", { value: `${value}`, selected: value === clock.speed }, words));
}
speed.addEventListener("input", () => {
  clock.speed = Number(speed.value);
});
addEventListener("keydown", onKey);
// A button that was clicked, and not tabbed to, leaves Space to play and pause.
addEventListener("click", ({ detail }) => {
  if (detail && document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
});
for (const kind of ["click", "input", "keydown"]) {
  addEventListener(kind, () => {
    speaker.wake();
    askForAFrame();
  });
}
openSheet(null);
part("report").remove();
document.querySelector("main")?.removeAttribute("hidden");
new ResizeObserver(() => {
  table.fit();
  table.draw(timeline, clock.time, Infinity, findingNow());
  askForAFrame();
}).observe(part("table"));
