import { indexIn, sameCells, spell } from "../../assets/paths.js";
import { Round } from "../../assets/round.js";

/** The cells from one to the other, or null when they share no row, column or diagonal. */
export function lineBetween(from, to) {
  const [down, right] = [to[0] - from[0], to[1] - from[1]];
  if (down && right && Math.abs(down) !== Math.abs(right)) return null;
  const length = Math.max(Math.abs(down), Math.abs(right)) + 1;
  return Array.from({ length }, (_, at) => [from[0] + at * Math.sign(down), from[1] + at * Math.sign(right)]);
}

/** The line on the grid from a cell that comes nearest to a point, for a hand that strays. */
export function lineTowards(grid, from, point) {
  const [down, right] = [point[0] - from[0], point[1] - from[1]];
  const angle = (Math.round(Math.atan2(down, right) / (Math.PI / 4)) * Math.PI) / 4;
  const step = [Math.round(Math.sin(angle)), Math.round(Math.cos(angle))];
  const length = Math.round((down * step[0] + right * step[1]) / (step[0] ** 2 + step[1] ** 2));
  const line = lineBetween(from, [from[0] + length * step[0], from[1] + length * step[1]]);
  return line.filter(([row, column]) => grid[row]?.[column]);
}

/** A word with its place: one that a correction has moved is to be found again. */
const placing = ({ word, path }) => `${word} ${path[0]} ${path.at(-1)}`;

export class WordSearch extends Round {
  found = [];
  /** The entries whose first letter has been pointed out. */
  hinted = [];

  get answers() {
    return this.puzzle.words.map(placing);
  }

  get missing() {
    return this.puzzle.words.filter((entry) => !this.found.includes(entry));
  }

  get won() {
    return this.missing.length === 0;
  }

  get headway() {
    return { done: this.found.length, total: this.puzzle.words.length };
  }

  get hintsUsed() {
    return this.hinted.length;
  }

  get foundWords() {
    return this.found.map(({ word }) => word);
  }

  /** A word counts from either end. */
  submit(line) {
    const entry = this.puzzle.words.find(({ path }) => sameCells(path, line));
    if (!entry) return { verdict: this.isInsideAnother(line) ? "inside" : "unknown" };
    if (this.found.includes(entry)) return { verdict: "again", entry };
    this.found.push(entry);
    return { verdict: "found", entry };
  }

  /** In someone's own list a word may also be read inside a longer one, as SUN is in SUNFLOWER. */
  isInsideAnother(line) {
    const { grid, words } = this.puzzle;
    const readings = [line, [...line].reverse()].map((cells) => spell(grid, cells));
    const holds = ({ path }) => line.every((cell) => indexIn(path, cell) >= 0);
    return words.some(({ word }) => readings.includes(word)) && words.some(holds);
  }

  /** A hint stands until its word is found. */
  get hint() {
    return this.hinted.find((entry) => !this.found.includes(entry));
  }

  takeHint() {
    if (!this.hint) this.hinted.push(this.missing[0]);
    return this.hint;
  }

  moves() {
    return { found: this.found.map(placing), hinted: this.hinted.map(placing) };
  }

  replay({ found, hinted }) {
    const entries = (saved) => saved.flatMap((each) => this.puzzle.words.filter((entry) => placing(entry) === each));
    this.found = entries(found);
    this.hinted = entries(hinted);
  }
}
