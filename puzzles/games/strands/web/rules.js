import { isChain, sameCells, spell } from "../../assets/paths.js";
import { Round } from "../../assets/round.js";

export const SHORTEST = 4;
export const HINT_PRICE = 3;
/** A first hint rings a word's letters, and a second numbers them. */
const HINTS_A_WORD = 2;

export class Strands extends Round {
  /** Each is `{entry, path}`, with the path as the player traced it. */
  found = [];
  bonus = [];
  /** The word that each hint was spent on. */
  hints = [];
  /** Words that were traced, and are not listed. */
  refused = [];

  get entries() {
    return [...this.puzzle.words, this.puzzle.spangram];
  }

  get answers() {
    return [this.puzzle.grid, this.entries.map(({ word }) => word)];
  }

  get missing() {
    return this.entries.filter((entry) => !this.found.some((find) => find.entry === entry));
  }

  get won() {
    return this.missing.length === 0;
  }

  get headway() {
    return { done: this.found.length, total: this.entries.length };
  }

  get hintsUsed() {
    return this.hints.length;
  }

  get foundWords() {
    return [...this.found.map(({ entry }) => entry.word), ...this.bonus];
  }

  /** Bonus words not yet spent on hints. */
  get credit() {
    return Math.max(0, this.bonus.length - HINT_PRICE * this.hints.length);
  }

  hintsOn(entry) {
    return this.hints.filter((word) => word === entry.word).length;
  }

  submit(path) {
    const word = spell(this.puzzle.grid, path);
    const entry = this.entries.find((each) => each.word === word);
    if (!isChain(path)) return { verdict: "unknown", word };
    if (entry) {
      if (!this.missing.includes(entry)) return { verdict: "again", word };
      if (!sameCells(path, entry.path)) return { verdict: "elsewhere", word };
      this.found.push({ entry, path });
      return { verdict: entry === this.puzzle.spangram ? "spangram" : "theme", word: entry.display };
    }
    if (word.length < SHORTEST) return { verdict: "short", word };
    if (this.bonus.includes(word)) return { verdict: "again", word };
    const listed = this.puzzle.bonus.includes(word);
    (listed ? this.bonus : this.refused).push(word);
    return { verdict: listed ? "bonus" : "unknown", word };
  }

  /** Spends a hint, on the word already hinted at if it can take another. */
  hint() {
    const open = this.missing.filter((entry) => this.hintsOn(entry) < HINTS_A_WORD);
    const entry = open.find((each) => this.hintsOn(each)) ?? open[0];
    if (!entry || this.credit < HINT_PRICE) return null;
    this.hints.push(entry.word);
    return entry;
  }

  moves() {
    return { found: this.found.map(({ entry, path }) => [entry.word, path]), bonus: this.bonus, hints: this.hints };
  }

  replay({ found, bonus, hints }) {
    for (const [word, path] of found) {
      const entry = this.missing.find((each) => each.word === word);
      // A word that a correction has moved is to be found again.
      if (entry && sameCells(path, entry.path)) this.submit(path);
    }
    this.bonus = bonus.filter((word) => this.puzzle.bonus.includes(word));
    this.hints = hints.filter((word) => this.entries.some((entry) => entry.word === word));
  }
}
