import { crossesItself, findPath, isChain, spell } from "../../assets/paths.js";
import { Round } from "../../assets/round.js";

export const TIMER_SECONDS = 180;

const pointsOf = (entries) => entries.reduce((sum, entry) => sum + entry.points, 0);

export class Boggle extends Round {
  found = [];
  /** Null when the timer is off. */
  secondsLeft = null;
  /** The words found against the timer. */
  timedFinds = [];
  /** The timer has run out once. There is one timed round a day, and its result is kept. */
  ranOut = false;
  /** Words that were traced, and are not listed. */
  refused = [];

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
    return pointsOf(this.found);
  }

  get score() {
    return this.points;
  }

  get headway() {
    return { done: this.requiredFound, total: this.required.length };
  }

  get foundWords() {
    return [...this.found].sort((a, b) => b.required - a.required).map(({ word }) => word);
  }

  /** What came of the timed round once it has ended, by the timer or by a win. */
  get timedResult() {
    if (!this.ranOut && !(this.isTimed && this.won)) return null;
    const seconds = TIMER_SECONDS - Math.ceil(this.secondsLeft ?? 0);
    return { seconds, count: this.timedFinds.length, points: pointsOf(this.timedFinds) };
  }

  get isTimed() {
    return this.secondsLeft !== null;
  }

  toggleTimer() {
    this.secondsLeft = this.isTimed || this.ranOut ? null : TIMER_SECONDS;
    if (!this.ranOut) this.timedFinds = [];
  }

  tick(seconds) {
    if (this.isTimed && !this.outcome) this.secondsLeft = Math.max(0, this.secondsLeft - seconds);
    this.ranOut ||= this.secondsLeft === 0;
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
    if (!entry) this.refused.push(word);
    if (!entry) return { verdict: "unknown", word };
    if (this.found.includes(entry)) return { verdict: "again", word };
    if (this.isTimed && !this.outcome) this.timedFinds.push(entry);
    this.found.push(entry);
    return { verdict: entry.required ? "required" : "bonus", word: entry.display, points: entry.points };
  }

  /** The required words, by length. */
  groups() {
    const lengths = [...new Set(this.required.map(({ word }) => word.length))].sort((a, b) => a - b);
    return lengths.map((length) => ({ length, entries: this.required.filter(({ word }) => word.length === length) }));
  }

  moves() {
    const [found, timed] = [this.found, this.timedFinds].map((entries) => entries.map(({ word }) => word));
    return { found, left: this.isTimed ? Math.ceil(this.secondsLeft) : null, timed, ranOut: this.ranOut };
  }

  replay({ found, left, timed = left === null ? [] : found, ranOut = left === 0 }, same) {
    this.found = this.puzzle.words.filter(({ word }) => found.includes(word));
    this.found.sort((a, b) => found.indexOf(a.word) - found.indexOf(b.word));
    this.secondsLeft = same && Number.isFinite(left) ? left : null;
    this.timedFinds = this.found.filter(({ word }) => same && timed.includes(word));
    this.ranOut = same && ranOut === true;
  }
}
