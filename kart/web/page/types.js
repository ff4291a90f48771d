/**
 * What Python sends. Times are seconds, lengths are millimetres, and headings are degrees
 * clockwise from +x.
 *
 * @typedef {[x: number, y: number]} Point
 * @typedef {[left: number, top: number, right: number, bottom: number]} Bounds
 * @typedef {{x: number, y: number, heading: number}} Pose
 * @typedef {Pose & {
 *   art: string, height: number, side: number, lift: number, opacity: number, stretch: Point
 * }} Figure
 * @typedef {{
 *   ink: string | null, width: number, fill: string | null, rough: boolean,
 *   paths?: Point[][], dashes?: number[], closed?: boolean, at?: Point, radius?: number
 * }} Mark Paths, or a circle.
 *
 * @typedef {[
 *   time: number, x: number, y: number, heading: number, lift: number, opacity: number,
 *   along: number, across: number, drawing: number
 * ]} Keyframe
 * @typedef {{height: number, side: number, keys: Keyframe[]}} Movement
 *
 * @typedef {object} Standing
 * @property {string} colour
 * @property {number} along The share of the race that is done.
 * @property {string} place
 * @property {string | null} card Empty if it lies face down.
 * @property {string} holding
 * @property {number} bonus How many Bonus cards.
 * @property {string} gap
 *
 * @typedef {object} Shown
 * @property {string} count The lap and the round.
 * @property {string} caption
 * @property {Standing[]} standings
 * @property {[colour: string, card: number][]} cards While they are being revealed.
 * @property {string | null} mover
 * @property {Point[][]} paths The mover's, in this turn.
 * @property {{colour: string, heading: number, hand: Point, power: number} | null} aim
 * @property {string | null} sliding
 * @property {Point[]} exits
 * @property {[colour: string, block: string, block: string][]} gates
 *
 * @typedef {[time: number, colour: string | null, text: string, action: number]} LogLine
 *
 * @typedef {object} Timeline
 * @property {number[]} rests When the table is as it was after each number of actions.
 * @property {string[]} drawings
 * @property {Record<string, Movement>} figures
 * @property {{[Name in keyof Shown]: [time: number, value: Shown[Name]][]}} channels
 * @property {[time: number, sound: string, loudness: number][]} cues
 * @property {LogLine[]} log
 *
 * @typedef {object} Looks
 * @property {Record<string, string>} style The theme's colours.
 * @property {Record<string, string>} fonts Fredoka by weight, in base64.
 * @property {number} floorSquare
 * @property {Record<string, [amount: number, marks: Mark[]][]>} stencils
 * @property {string} picture WebP, in base64.
 * @property {Bounds} extent The table's.
 * @property {Bounds} pictured
 * @property {Figure[]} fixed
 * @property {Figure[]} [laid] For a guest: the pieces, before the race.
 * @property {Record<string, string>} drawings SVG.
 * @property {Record<string, string>} sounds MP3, in base64.
 *
 * @typedef {[first: number, last: number]} Clip From after so many actions, to after so many.
 * @typedef {{
 *   number: number, heading: string, points: string, text: string,
 *   marks: Mark[], bounds: Bounds, compares: boolean
 * }} Finding
 * @typedef {{colour: string, summary: string, findings: Finding[]}} Review
 *
 * @typedef {object} Race
 * @property {Looks} looks
 * @property {Timeline} timeline
 * @property {Record<string, [name: string, driver: string]>} names
 * @property {Record<string, string>} faces The name of a drawing, for each colour.
 * @property {Record<string, string>} follow For each colour, the words for following its kart.
 * @property {Clip[]} highlights
 * @property {Review[]} reviews
 * @property {Record<string, [actions: number, share: number][]>} gaps Shares of the widest.
 * @property {[speed: number, words: string][]} speeds
 */
export {};
