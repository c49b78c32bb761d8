// A puzzle as the fragment of a link, and back. docs/maker.md has the format.
//
// Links are out in the world: what version 1 means, here and in the games' `open`, must never change.
// A new format gets the next number, and the old reader stays.

export const LONGEST_LINK = 4_096;
export const DIFFICULTIES = ["easy", "medium", "hard"];
/** Clockwise from east. */
export const STEPS = [[0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1], [-1, 0], [-1, 1]];

const VERSION = 1;
const GAMES = ["strands", "wordsearch"];
const CHECK_SIGNS = 5;

/** `reason` is `damaged`, `newer` or `blocked`. */
export class LinkError extends Error {
  constructor(reason) {
    super(`this link cannot be opened: ${reason}`);
    this.reason = reason;
  }
}

export function demand(condition) {
  if (!condition) throw new LinkError("damaged");
}

/**
 * A plan is `{game, difficulty, rows, columns, seed, clue, entries}`. An entry is `{display, start, steps}`:
 * a word as it is written, its first cell, and indices of STEPS. A word search gives one step for the whole word.
 */
export function writeLink({ game, difficulty, rows, columns, seed = 0, clue, entries }) {
  const fields = [[GAMES.indexOf(game), 3], [DIFFICULTIES.indexOf(difficulty), 2], [rows, 5], [columns, 5], [entries.length, 6]];
  if (game === "wordsearch") fields.push([seed, 16]);
  for (const { start, steps } of entries) {
    fields.push([start[0] * columns + start[1], cellBits(rows, columns)]);
    if (game === "strands") fields.push([steps.length, 6]);
    fields.push(...steps.map((step) => [step, 3]));
  }
  const bits = fields.map(([value, width]) => value.toString(2).padStart(width, "0")).join("");
  const numbers = bits.match(/.{1,8}/g).map((byte) => parseInt(byte.padEnd(8, "0"), 2));
  const text = new TextEncoder().encode([clue, ...entries.map(({ display }) => display)].join("\n"));
  const base64 = btoa(String.fromCharCode(...numbers, ...text));
  const body = `${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  return body + checksum(body);
}

/** The plan in a fragment. Only its form is checked here. Throws a LinkError. */
export function readLink(fragment) {
  demand(fragment.length <= LONGEST_LINK);
  // A full stop or a bracket often comes along from the sentence around a link.
  const [, body, version, data, check] = /^(([1-9]\d{0,2})\.([\w-]*))([0-9a-z]{5})[.,;:!?)\]]{0,3}$/.exec(fragment) ?? [];
  if (version > VERSION) throw new LinkError("newer");
  demand(body && check === checksum(body) && data.length % 4 !== 1);
  const bytes = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (sign) => sign.charCodeAt(0));
  let at = 0;
  function take(width) {
    demand(at + width <= 8 * bytes.length);
    let value = 0;
    for (const end = at + width; at < end; at++) value = (value << 1) | ((bytes[at >> 3] >> (7 - (at & 7))) & 1);
    return value;
  }
  const [game, difficulty, rows, columns, count] = [GAMES[take(3)], DIFFICULTIES[take(2)], take(5), take(5), take(6)];
  demand(game && difficulty && rows && columns && count);
  const seed = game === "wordsearch" ? take(16) : 0;
  const places = Array.from({ length: count }, () => {
    const cell = take(cellBits(rows, columns));
    const steps = Array.from({ length: game === "strands" ? take(6) : 1 }, () => take(3));
    return { start: [Math.floor(cell / columns), cell % columns], steps };
  });
  const [clue, ...displays] = new TextDecoder().decode(bytes.subarray(Math.ceil(at / 8))).split("\n");
  demand(displays.length === count);
  const entries = places.map((place, number) => ({ display: displays[number], ...place }));
  return { id: check + checksum(data), game, difficulty, rows, columns, seed, clue, entries };
}

/** The index in STEPS of the step from one cell to the next. */
export const stepBetween = (from, to) => STEPS.findIndex(([down, right]) => from[0] + down === to[0] && from[1] + right === to[1]);

export function pathOf(start, steps) {
  const path = [start];
  for (const step of steps) path.push(path.at(-1).map((value, axis) => value + STEPS[step][axis]));
  return path;
}

const cellBits = (rows, columns) => (rows * columns - 1).toString(2).length;

/** FNV-1a. It tells of accidents only: anyone can write a link. */
function checksum(text) {
  let hash = 0x811c9dc5;
  for (const sign of text) hash = Math.imul(hash ^ sign.charCodeAt(0), 0x01000193);
  return ((hash >>> 0) % 36 ** CHECK_SIGNS).toString(36).padStart(CHECK_SIGNS, "0");
}
