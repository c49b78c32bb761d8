// The rules of a ladder. They know nothing of the page.
import { Round } from "../../assets/round.js";

const adjacent = (word, other) => [...word].filter((letter, at) => letter !== other[at]).length === 1;

export class Ladder extends Round {
  solution = this.puzzle.rungs.map((rung) => rung.word);
  goal = this.solution.at(-1);
  par = this.solution.length - 1;
  climbed = [this.solution[0]];
  hints = 0;

  get word() {
    return this.climbed.at(-1);
  }

  get steps() {
    return this.climbed.length - 1;
  }

  get won() {
    return this.word === this.goal;
  }

  get hintsUsed() {
    return this.hints;
  }

  get answers() {
    return this.solution;
  }

  /** Takes the step, or gives the reason not to. */
  step(word) {
    if (this.climbed.includes(word)) return "used";
    if (!this.puzzle.words.includes(word) || !adjacent(this.word, word)) return "unknown";
    this.climbed.push(word);
    return null;
  }

  undo() {
    if (this.steps) this.climbed.pop();
  }

  /** Moves one step nearer to the goal, which may be back up the ladder. */
  hint() {
    const next = this.solution.includes(this.word) ? this.solution[this.solution.indexOf(this.word) + 1] : this.#nearer();
    if (this.climbed.includes(next)) this.climbed.length = this.climbed.indexOf(next);
    this.climbed.push(next);
    this.hints += 1;
  }

  /** Searches outwards from the goal. The words are commonest first, so the best known one is found. */
  #nearer() {
    const left = new Set(this.puzzle.words);
    for (let edge = [this.goal]; edge.length; ) {
      const next = edge.find((word) => adjacent(word, this.word));
      if (next) return next;
      for (const word of edge) left.delete(word);
      edge = [...left].filter((word) => edge.some((other) => adjacent(word, other)));
    }
  }

  moves() {
    return { words: this.climbed.slice(1), hints: this.hints };
  }

  replay({ words, hints }, same) {
    if (!same) return;
    for (const word of words) this.step(word);
    this.hints = Number(hints) || 0;
  }
}
