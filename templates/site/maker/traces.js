// What can be traced on a strands board. It shares no search with lay-out.js, whose boards it checks.

const STEPS_PER_WORD = 50_000;
const STEPS_PER_LIST = 3_000_000;

/** Cells are numbered row by row. Every search is bounded, since a link may hold any board. */
export class Traces {
  constructor(grid) {
    this.columns = grid[0].length;
    this.tiles = grid.flat();
    this.cells = [...this.tiles.keys()];
    const apart = (a, b) => Math.max(
      Math.abs(Math.floor(a / this.columns) - Math.floor(b / this.columns)), Math.abs((a % this.columns) - (b % this.columns)));
    this.near = this.cells.map((cell) => this.cells.filter((other) => apart(cell, other) === 1));
  }

  numbered(path) {
    return path.map(([row, column]) => row * this.columns + column);
  }

  /**
   * Follows every trace for which `visit(letters, trail)` says to go on, until it gives `found`.
   * True if it did, false if not, and null if the steps ran out.
   */
  #search(visit, steps) {
    const trail = [];
    const extend = (letters, choices) => {
      for (const cell of choices) {
        if (trail.includes(cell)) continue;
        if (steps-- < 0) return null;
        trail.push(cell);
        const longer = letters + this.tiles[cell];
        const verdict = visit(longer, trail);
        const found = verdict === "found" || (verdict === "on" && extend(longer, this.near[cell]));
        if (found !== false) return found;
        trail.pop();
      }
      return false;
    };
    return extend("", this.cells);
  }

  /** C4. A word whose traces are too many to follow counts as having another. */
  hasOnePlace({ word, path }) {
    const own = this.numbered(path);
    const visit = (letters, trail) => {
      if (letters === word) return trail.some((cell) => !own.includes(cell)) && "found";
      return word.startsWith(letters) && "on";
    };
    return this.#search(visit, STEPS_PER_WORD) === false;
  }

  /** Whether a banned word can be traced, other than along the inside of one answer. */
  showsBanned(entries, blocklist) {
    const paths = entries.map(({ path }) => `,${this.numbered(path)},`);
    const isAlong = (trail) => paths.some((path) => path.includes(`,${trail},`) || path.includes(`,${[...trail].reverse()},`));
    const visit = (letters, trail) => blocklist.mayBegin(letters) && (blocklist.bans(letters) && !isAlong(trail) ? "found" : "on");
    return this.#search(visit, STEPS_PER_WORD) !== false;
  }

  /** The words that can be traced, of a list in which each follows a small letter for how much it shares with the last. */
  wordsOf(list) {
    const pairs = new Set(this.cells.flatMap((cell) => this.near[cell].map((other) => this.tiles[cell] + this.tiles[other])));
    const beginnings = new Set();
    const words = new Set();
    let word = "";
    // How many of the word's first letters follow one another somewhere on the board.
    let sound = 0;
    for (const [, mark, rest] of list.matchAll(/([a-z])([^a-z]+)/g)) {
      const shared = mark.charCodeAt(0) - "a".charCodeAt(0);
      if (shared > sound) continue;
      word = word.slice(0, shared) + rest;
      for (sound = Math.max(shared, 1); sound < word.length && pairs.has(word.slice(sound - 1, sound + 1)); ) sound++;
      if (sound < word.length) continue;
      words.add(word);
      for (let end = 1; end < word.length; end++) beginnings.add(word.slice(0, end));
    }
    const found = new Set();
    this.#search((letters) => {
      if (words.has(letters)) found.add(letters);
      return beginnings.has(letters) && "on";
    }, STEPS_PER_LIST);
    return [...found].sort();
  }
}
