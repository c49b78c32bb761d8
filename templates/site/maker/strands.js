// A player's strands puzzle: choosing words that fill the board, making it, and checking one from a link.
import { BANDS, LayoutError, isInside, layOut } from "./lay-out.js";
import { demand, pathOf, stepBetween } from "./link.js";
import { seeded, shuffled } from "./random.js";
import { Traces } from "./traces.js";

export const SIZES = { usual: { rows: 8, columns: 6 }, small: { rows: 6, columns: 5 } };

const CHOOSING_STEPS = 20_000;
/** The first boards keep to the difficulty. Later ones give it up, since it narrows the choice. */
const BOARDS_IN_BAND = 60;
/** Milliseconds in which to find a board that shows no banned word. The first or second nearly always serves. */
const PATIENCE = 4_000;
/** With words to spare, another choice is quicker than a long search. Each dead end adds this much effort. */
const FIRST_EFFORT = 0.01;

const clash = (one, other) => isInside(one.word, other.word) || isInside(other.word, one.word);

/** Words that fill the room exactly, with none inside another, or null. Earlier ones are preferred. */
export function choose(key, words, room) {
  const usable = words.filter((word) => !clash(word, key));
  // Bit n of sums[at] is set when some of the words from there on have n letters in all.
  const sums = [1n];
  for (const { word } of [...usable].reverse()) sums.unshift(BigInt.asUintN(room + 1, sums[0] | (sums[0] << BigInt(word.length))));
  let steps = 0;
  function extend(chosen, from, left) {
    if (!left) return chosen;
    for (let at = from; at < usable.length && steps++ < CHOOSING_STEPS; at++) {
      const rest = left - usable[at].word.length;
      if (rest < 0 || !((sums[at + 1] >> BigInt(rest)) & 1n) || chosen.some((word) => clash(word, usable[at]))) continue;
      const whole = extend([...chosen, usable[at]], at + 1, rest);
      if (whole) return whole;
    }
    return null;
  }
  return room > 0 ? extend([], 0, room) : null;
}

/** A plan for a link, or the name of the problem. The first entry is the spangram, and some choice of the rest must fit. */
export function make({ entries: [key, ...words], clue, size, difficulty, seed }, blocklist) {
  const { rows, columns } = SIZES[size];
  const room = rows * columns - key.word.length;
  const random = seeded(seed);
  const hasSpares = words.reduce((sum, { word }) => sum + word.length, 0) > room;
  let problem = "no_layout";
  const deadline = performance.now() + PATIENCE;
  for (let boards = 0, deadEnds = 0; performance.now() < deadline; boards++) {
    const chosen = choose(key, shuffled(words, random), room) ?? choose(key, words, room);
    let paths;
    try {
      const effort = hasSpares ? FIRST_EFFORT * (deadEnds + 1) : 1;
      const options = { rows, columns, effort, difficulty: boards < BOARDS_IN_BAND ? difficulty : undefined };
      paths = layOut(key.word, chosen.map(({ word }) => word), random(2 ** 32), options);
    } catch (error) {
      if (!(error instanceof LayoutError)) throw error;
      if (!hasSpares) break;
      deadEnds++;
      continue;
    }
    problem = "no_clean_layout";
    const placed = [key, ...chosen].map((entry) => ({ ...entry, path: paths[entry.word] }));
    const traces = new Traces(gridOf(placed, rows, columns));
    if (traces.showsBanned(placed, blocklist) || !placed.every((entry) => traces.hasOnePlace(entry))) continue;
    const entries = placed.map(({ display, path }) => (
      { display, start: path[0], steps: path.slice(1).map((cell, at) => stepBetween(path[at], cell)) }));
    return { plan: { game: "strands", difficulty: nearestBand(entries), rows, columns, clue, entries } };
  }
  return { problem };
}

/** The puzzle, without its bonus words, if C1 to C5 hold. The plan's entries have their folded `word`. */
export function open({ rows, columns, clue, entries }) {
  demand(Math.min(rows, columns) >= 3 && rows * columns <= 64 && entries.length > 1);
  const placed = entries.map(({ word, display, start, steps }) => ({ word, display, path: pathOf(start, steps) }));
  const cells = placed.flatMap(({ path }) => path);
  demand(placed.every(({ word, path }) => word.length === path.length));
  demand(cells.every(([row, column]) => row >= 0 && row < rows && column >= 0 && column < columns));
  demand(cells.length === rows * columns && new Set(cells.map(String)).size === cells.length);
  // Two steps cross when they have the same middle.
  const middles = placed.flatMap(({ path }) => path.slice(1).map(([row, column], at) => `${row + path[at][0]},${column + path[at][1]}`));
  demand(new Set(middles).size === middles.length);
  const [spangram, ...words] = placed;
  const spans = (axis, side) => [0, side - 1].every((edge) => spangram.path.some((cell) => cell[axis] === edge));
  demand(spans(0, rows) || spans(1, columns));
  const grid = gridOf(placed, rows, columns);
  const traces = new Traces(grid);
  demand(placed.every((entry) => traces.hasOnePlace(entry)));
  return { grid, theme: clue, spangram, words: words.sort((a, b) => (a.word < b.word ? -1 : 1)), bonus: [] };
}

function gridOf(placed, rows, columns) {
  const grid = Array.from({ length: rows }, () => Array(columns));
  for (const { word, path } of placed) path.forEach(([row, column], at) => (grid[row][column] = word[at]));
  return grid;
}

function nearestBand(entries) {
  const steps = entries.flatMap((entry) => entry.steps);
  const [east, south] = [0, 2];
  const awkward = (100 * steps.filter((step) => step !== east && step !== south).length) / steps.length;
  const distance = (name) => Math.max(BANDS[name][0] - awkward, awkward - BANDS[name][1]);
  return Object.keys(BANDS).sort((a, b) => distance(a) - distance(b))[0];
}
