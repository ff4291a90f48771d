/** The page of a guest or an onlooker: what it does with the host's news, and its loop. */

import { addFonts, find, part, press } from "kart/dom.js";
import { framesOf } from "kart/frames.js";
import { Captions } from "kart/live/captions.js";
import { Connection } from "kart/live/connection.js";
import { followTheFinger } from "kart/live/finger.js";
import { recall, remember } from "kart/live/memory.js";
import { Playback } from "kart/live/playback.js";
import { Race } from "kart/live/race.js";
import { Sheets } from "kart/live/sheets.js";
import { Stage } from "kart/live/stage.js";
import { nameTheControls, texts } from "kart/live/words.js";
import { Speaker } from "kart/speaker.js";
import { picturesOf } from "kart/table.js";

/** @import { Looks } from "kart/types.js" */
/** @import { News, Room } from "kart/live/types.js" */

// Browsers got these last, of all that the page needs. Without them, its advice stays on show.
if (!(CSS.supports("translate", "0") && "reportError" in window)) {
  throw new Error("this browser is too old");
}
part("needs").remove();

const canvas = find("canvas", HTMLCanvasElement);
const askForAFrame = framesOf((seconds) => race?.frame(seconds) ?? false);
const connection = new Connection(take, showTrouble);
const sheets = new Sheets(connection);
const captions = new Captions(askForAFrame);
const speaker = new Speaker({});
/** @type {{file: string, stage: Stage} | undefined} */
let table;
/** @type {Race | undefined} */
export let race;

/** @param {News} news */
async function take(news) {
  if (news.type === "pulse") return;
  if (news.type === "room") await enter(news);
  if (news.type === "rules") sheets.showRules(news.pages);
  if (news.type === "verdict") part("refusal").replaceChildren(news.words);
  if (!race) return;
  if (news.type === "table") {
    part("happened").replaceChildren();
    captions.clear();
    race.playback = new Playback(
      news.timeline,
      (lines) => sheets.addToTheLog(lines),
      (passed) => captions.add(passed),
      (...cues) => speaker.playBetween(...cues),
    );
    race.driver.foresee(null);
    race.driver.tell(news.notice);
  }
  if (news.type === "sequel") race.playback?.add(news);
  if (news.type === "seat") race.seat = news;
  if (news.type === "forecast") race.driver.foresee(news);
  if (news.type === "verdict" && news.words) race.driver.tell(news.words, news.refusal === "lost");
  askForAFrame();
}

/** @param {Room} room */
async function enter(room) {
  if (room.table !== table?.file) {
    table = { file: room.table, stage: await setTheTable(room.table) };
    race = undefined;
  }
  if (room.race !== race?.room.race) {
    race = new Race(room, table.stage, sheets, captions, connection, askForAFrame);
    part("refusal").replaceChildren();
  }
  race.room = room;
  document.querySelector("main")?.toggleAttribute("hidden", !room.started);
  sheets.showRoom(room);
}

/** @param {string} file */
async function setTheTable(file) {
  /** @type {Looks} */
  const looks = await (await fetch(file)).json();
  addFonts(looks.fonts);
  speaker.sounds = looks.sounds;
  sheets.illustrate(looks.drawings);
  const stage = new Stage(canvas, looks, await picturesOf(looks));
  stage.fit();
  stage.portray(find("preview", HTMLCanvasElement));
  return stage;
}

/** @param {string} trouble */
function showTrouble(trouble) {
  part("link").hidden = !trouble;
  part("link").classList.toggle("brief", trouble === "unreachable");
  part("here").hidden = trouble !== "elsewhere";
  if (trouble) part("trouble").replaceChildren(texts[trouble]);
}

/** @param {boolean} muted */
function mute(muted) {
  speaker.muted = muted;
  press(part("sound"), !muted);
  remember("muted", `${muted}`);
}

const clicks = {
  here: () => connection.open(),
  hint: () => race?.askFor("hint"),
  "take-back": () => race?.askFor("take_back"),
  sound: () => mute(!speaker.muted),
  standings: () => part("standings").classList.toggle("open"),
  whole: () => {
    if (race) race.wholeTable = !race.wholeTable;
  },
};
for (const [id, action] of Object.entries(clicks)) part(id).addEventListener("click", action);
for (const kind of ["click", "pointerup"]) {
  addEventListener(kind, () => {
    if (table && navigator.userActivation?.hasBeenActive !== false) speaker.wake();
    askForAFrame();
  });
}
followTheFinger(canvas, () => race?.driver);
new ResizeObserver(() => {
  table?.stage.fit();
  race?.frame(Infinity);
  askForAFrame();
}).observe(part("table"));
nameTheControls();
mute(recall("muted") === "true");
showTrouble("connecting");
connection.open();
