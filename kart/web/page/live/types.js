/**
 * What the host sends. `kart/web/live/messages.py` has what a page may say.
 *
 * @import { Bounds, Figure, Mark, Point, Timeline } from "kart/types.js"
 *
 * @typedef {{type: string} & Record<string, unknown>} Action As in a recording.
 * @typedef {{type: string, power: number, angle: number, spin: number}} Flick
 * @typedef {[colour: string | null, text: string]} Status
 *
 * @typedef {object} Room
 * @property {"room"} type
 * @property {number} race It goes up with each lobby and each race.
 * @property {string} table The file of its looks.
 * @property {string} title
 * @property {string} length
 * @property {boolean} started
 * @property {boolean} paused
 * @property {string | null} own
 * @property {Record<string, [name: string, driver: string]>} names
 * @property {Record<string, string>} faces
 * @property {{colour: string, free: boolean, whereabouts: string, abilities: string}[]} seats
 * @property {string} notice Who is awaited, or why this page doesn't drive.
 * @property {{label: string, message: object} | null} button What can be done about that.
 * @property {string} warning That the race is not being saved.
 * @property {string} next Who starts the next race, if this page has no say in it.
 * @property {boolean | null} rematch Whether it was asked for; null if it can't be.
 *
 * @typedef {object} Offer A `Control`, which `kart/telling/race/seat/controls.py` describes.
 * @property {string} name
 * @property {string} kind
 * @property {string} label
 * @property {string} note
 * @property {string} about
 * @property {string} why_not
 * @property {string} warning
 * @property {string} art
 * @property {boolean} always
 * @property {Action | null} action
 * @property {"pull" | "turn" | "lay" | "point" | "target" | null} aiming
 * @property {string} [instruction]
 * @property {Point} [start] Where it points until the table is touched.
 * @property {number} [cone] Degrees to either side.
 * @property {[powers: number[], bumps: boolean][]} [dots] The clear runs, across the cone.
 * @property {boolean} [backwards]
 * @property {Mark[]} [marks] While it is being aimed.
 * @property {Bounds} [bounds] Of its area.
 *
 * @typedef {object} Offers
 * @property {string | null} question
 * @property {Offer[]} cards
 * @property {Offer[]} answers
 * @property {Offer[]} moves
 * @property {Offer[]} bonus
 * @property {Offer[]} abilities
 * @property {Offer[]} discards
 * @property {Offer[]} menu
 *
 * @typedef {{marks: (Mark | Figure)[], words: string, action: Action | null}} Forecast
 *
 * @typedef {object} Turn
 * @property {[left: number, all: number] | null} points
 * @property {Mark[]} edges Of the kart's own stretch.
 * @property {Mark[]} marks On a kart that the question is about.
 * @property {"none" | "arrow" | "path"} aid
 * @property {number | null} lastPower
 * @property {string} news
 * @property {Forecast | null} hint
 *
 * @typedef {[colour: string, driver: string, result: string, story: string]} Placing
 * @typedef {{title: string, rows: Placing[], won: boolean}} Ranking
 *
 * @typedef {object} Seat What is shown once all has been played out.
 * @property {"seat"} type
 * @property {number} step
 * @property {number} made How many actions the seat has made.
 * @property {Status} status
 * @property {Offers | null} offers None for an onlooker, or once the race is over.
 * @property {Turn | null} turn Only for one who is to decide.
 * @property {boolean} hints
 * @property {boolean} takeBack
 * @property {Ranking[] | null} outcome
 *
 * @typedef {{type: "sequel", timeline: Timeline, status: Status}} Sequel It has only what moves.
 * @typedef {[title: string, passages: [art: string, heading: string, text: string][]]} RulesPage
 * @typedef {Room | Seat | Sequel
 *   | {type: "rules", pages: RulesPage[]}
 *   | {type: "table", timeline: Timeline, notice: string}
 *   | ({type: "forecast"} & Forecast)
 *   | {type: "verdict", refusal: string, words: string}
 *   | {type: "pulse"}} News
 *
 * @typedef {object} Words
 * @property {string} language By its own name.
 * @property {string[]} spins For each notch of the slider.
 * @property {Record<string, string>} texts
 */
export {};
