// A player's word search: hiding a list, and building the grid again from a link.
import { STEPS, demand, pathOf } from "./link.js";
import { seeded, shuffled } from "./random.js";

export const MOST_SIDE = 20;
/** A size of 0 is the smallest that leaves the words room to hide. */
export const SIZES = { fitted: 0, small: 10, usual: 15, large: MOST_SIDE };

const LEAST_SIDE = 5;
const LEAST_FITTED = 8;
const COMPASS = ["E", "SE", "S", "SW", "W", "NW", "N", "NE"];
/** Indices of STEPS. Links depend on these. */
const DIRECTIONS = { easy: [0, 1, 2], medium: [0, 1, 2, 4, 6, 7], hard: [0, 1, 2, 3, 4, 5, 6, 7] };
const LAYOUTS_A_SIZE = 60;
const REFILLS = 60;

/** A plan for a link, or the name of the problem. Every word is hidden. */
export function make({ entries, clue, size, difficulty, seed }, blocklist) {
  const random = seeded(seed);
  const lengths = entries.map(({ word }) => word.length);
  const roomy = Math.ceil(Math.sqrt(2 * lengths.reduce((sum, length) => sum + length)));
  const smallest = SIZES[size] || Math.min(MOST_SIDE, Math.max(LEAST_FITTED, roomy, ...lengths));
  let problem = "no_room";
  for (let side = smallest; side <= (SIZES[size] || Math.min(MOST_SIDE, smallest + 3)); side++) {
    for (let layouts = 0; layouts < LAYOUTS_A_SIZE; layouts++) {
      const placed = place(entries, side, DIRECTIONS[difficulty], random);
      if (!placed) continue;
      const plan = { game: "wordsearch", difficulty, rows: side, columns: side, seed: random(2 ** 16), clue, entries: placed };
      if (!filled(plan, blocklist).flaws.length) return { plan };
      problem = "no_clean_layout";
    }
  }
  return { problem };
}

/** The longest word goes first. Each takes the direction least used, and crosses others where it can. */
function place(entries, side, directions, random) {
  const letters = Array(side * side);
  const uses = STEPS.map(() => 0);
  const placed = [];
  for (const entry of shuffled(entries, random).sort((a, b) => b.word.length - a.word.length)) {
    const { word } = entry;
    let best = null;
    for (const step of directions) {
      const [down, right] = STEPS[step];
      for (let cell = 0; cell < letters.length; cell++) {
        const [row, column] = [Math.floor(cell / side) + down * (word.length - 1), (cell % side) + right * (word.length - 1)];
        if (Math.min(row, column) < 0 || Math.max(row, column) >= side) continue;
        let shared = 0;
        for (let at = 0; at < word.length && shared >= 0; at++) {
          const letter = letters[cell + at * (down * side + right)];
          if (letter) shared = letter === word[at] ? shared + 1 : -1;
        }
        if (shared < 0 || shared === word.length) continue;
        const merit = 40 * shared - 150 * uses[step] + random(100);
        if (!best || merit > best.merit) best = { merit, cell, step };
      }
    }
    if (!best) return null;
    const { cell, step } = best;
    uses[step]++;
    [...word].forEach((letter, at) => (letters[cell + at * (STEPS[step][0] * side + STEPS[step][1])] = letter));
    placed[entries.indexOf(entry)] = { ...entry, start: [Math.floor(cell / side), cell % side], steps: [step] };
  }
  return placed;
}

/** The puzzle, if its words agree where they cross and each is in one place. The plan's entries have their folded `word`. */
export function open(plan, blocklist) {
  const { rows, columns, difficulty, clue, entries } = plan;
  demand(Math.min(rows, columns) >= LEAST_SIDE && Math.max(rows, columns) <= MOST_SIDE);
  demand(entries.every(({ steps }) => DIRECTIONS[difficulty].includes(steps[0])));
  const { grid, words, flaws } = filled(plan, blocklist);
  // A word that was blocked after the link was made may lie across the answers, and that must not break the link.
  demand(flaws.every(({ doubled }) => !doubled));
  return { grid, theme: clue, words, directions: DIRECTIONS[difficulty].map((step) => COMPASS[step]) };
}

/**
 * The grid, with the flaws that no filler can mend. The link holds no filler, so nobody can write in it. Each cell
 * has its own random letters, and moves on to its next while it is part of a blocked word or a word's double.
 */
function filled({ rows, columns, seed, entries }, blocklist) {
  const words = entries.map(({ word, display, start, steps }) => ({ word, display, path: pathOf(start, Array(word.length - 1).fill(steps[0])) }));
  const letters = Array(rows * columns);
  const owners = Array.from(letters, () => []);
  for (const entry of words) {
    entry.path.forEach(([row, column], at) => {
      const cell = row * columns + column;
      demand(row >= 0 && row < rows && column >= 0 && column < columns && (letters[cell] ?? entry.word[at]) === entry.word[at]);
      letters[cell] = entry.word[at];
      owners[cell].push(entry);
    });
  }
  // Mostly the words' own letters, so that the words do not stand out.
  const own = words.map(({ word }) => word).join("");
  const draws = owners.map((_, cell) => seeded(seed * 1024 + cell));
  const refill = (cell, stock) => (letters[cell] = stock[draws[cell](stock.length)]);
  owners.forEach((entries, cell) => entries.length || refill(cell, own + blocklist.alphabet));
  const reader = new Lines(letters, owners, columns, words, blocklist);
  let flaws = reader.flaws();
  for (let refills = 0; refills < REFILLS; refills++) {
    const loose = new Set(flaws.flatMap(({ cells }) => cells.filter((cell) => !owners[cell].length)));
    if (!loose.size) break;
    for (const cell of loose) refill(cell, refills < 3 ? own + blocklist.alphabet : blocklist.alphabet);
    flaws = reader.flaws();
  }
  return { grid: Array.from({ length: rows }, (_, row) => letters.slice(row * columns, (row + 1) * columns)), words, flaws };
}

/** Reads a grid along every straight line. */
class Lines {
  constructor(letters, owners, columns, words, blocklist) {
    Object.assign(this, { letters, owners, columns, blocklist, rows: letters.length / columns });
    this.words = new Set(words.map(({ word }) => word));
    this.beginnings = new Set(words.flatMap(({ word }) => Array.from(word, (_, at) => word.slice(0, at + 1))));
  }

  /** The blocked words and the doubles of listed ones, but for those that lie wholly inside a listed word. */
  flaws() {
    const { letters, owners, rows, columns, blocklist } = this;
    const flaws = [];
    for (let first = 0; first < letters.length; first++) {
      for (const [down, right] of STEPS) {
        const cells = [];
        let [row, column, text] = [Math.floor(first / columns), first % columns, ""];
        for (; row >= 0 && row < rows && column >= 0 && column < columns; row += down, column += right) {
          const cell = row * columns + column;
          cells.push(cell);
          text += letters[cell];
          if (!this.beginnings.has(text) && !blocklist.mayBegin(text)) break;
          const doubled = this.words.has(text);
          if (!doubled && !blocklist.blocks(text)) continue;
          if (!owners[first].some((entry) => owners[cell].includes(entry))) flaws.push({ cells: [...cells], doubled });
        }
      }
    }
    return flaws;
  }
}
