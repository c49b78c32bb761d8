import { crossesItself, findPath, isChain, spell } from "../../assets/paths.js";
import { Round } from "../../assets/round.js";

export const TIMER_SECONDS = 180;

export class Boggle extends Round {
  found = [];
  /** Null when the timer is off. */
  secondsLeft = null;

  get answers() {
    return this.puzzle.grid;
  }

  get required() {
    return this.puzzle.words.filter((entry) => entry.required);
  }

  get requiredFound() {
    return this.found.filter((entry) => entry.required).length;
  }

  get won() {
    return this.requiredFound === this.required.length;
  }

  get lost() {
    return this.secondsLeft === 0 && !this.won;
  }

  /** After a win there are still bonus words to find. */
  get isOpen() {
    return !this.revealed && !this.lost;
  }

  get canReveal() {
    return !this.revealed && this.found.length < this.puzzle.words.length;
  }

  get points() {
    return this.found.reduce((sum, entry) => sum + entry.points, 0);
  }

  get isTimed() {
    return this.secondsLeft !== null;
  }

  toggleTimer() {
    this.secondsLeft = this.isTimed ? null : TIMER_SECONDS;
  }

  tick(seconds) {
    if (this.isTimed && !this.outcome) this.secondsLeft = Math.max(0, this.secondsLeft - seconds);
    super.tick(seconds);
  }

  allows(path) {
    return this.puzzle.crossing || !crossesItself(path);
  }

  /** A path for typed letters, by the rules if there is one, or else any that shows what is wrong. */
  trace(text) {
    const { grid } = this.puzzle;
    return findPath(grid, text, (path) => this.allows(path)) ?? findPath(grid, text);
  }

  /** Length counts letters, not tiles. */
  submit(path) {
    const word = spell(this.puzzle.grid, path);
    const entry = this.puzzle.words.find((each) => each.word === word);
    if (!isChain(path)) return { verdict: "no_path", word };
    if (!this.allows(path)) return { verdict: "crossing", word };
    if (word.length < this.puzzle.min_length) return { verdict: "short", word };
    if (!entry) return { verdict: "unknown", word };
    if (this.found.includes(entry)) return { verdict: "again", word };
    this.found.push(entry);
    return { verdict: entry.required ? "required" : "bonus", word: entry.display, points: entry.points };
  }

  /** The required words, by length. */
  groups() {
    const lengths = [...new Set(this.required.map(({ word }) => word.length))].sort((a, b) => a - b);
    return lengths.map((length) => ({ length, entries: this.required.filter(({ word }) => word.length === length) }));
  }

  moves() {
    return { found: this.found.map(({ word }) => word), left: this.isTimed ? Math.ceil(this.secondsLeft) : null };
  }

  replay({ found, left }, same) {
    this.found = this.puzzle.words.filter(({ word }) => found.includes(word));
    this.found.sort((a, b) => found.indexOf(a.word) - found.indexOf(b.word));
    this.secondsLeft = same && Number.isFinite(left) ? left : null;
  }
}
