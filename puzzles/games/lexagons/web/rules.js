import { Round } from "../../assets/round.js";

/** The share of a mode's levels that must end in a word. */
const PASS_MARK = 0.7;

export class Level {
  chunks = [];

  constructor(level) {
    Object.assign(this, { start: level.start, least: level.min_length, choices: level.choices, words: level.words });
  }

  get letters() {
    return this.start + this.chunks.join("");
  }

  entryAt(letters) {
    return this.words.find(({ word }) => word === letters);
  }

  /** Nothing follows a word, or a trick. */
  offersAt(letters) {
    return this.entryAt(letters) ? [] : (this.choices[letters] ?? []);
  }

  get entry() {
    return this.entryAt(this.letters);
  }

  get offers() {
    return this.offersAt(this.letters);
  }

  get isOver() {
    return this.offers.length === 0;
  }

  get isTricked() {
    return this.isOver && !this.entry;
  }

  choose(chunk) {
    const offered = this.offers.includes(chunk);
    if (offered) this.chunks.push(chunk);
    return offered;
  }

  /**
   * Every route, as nested `{letters, chunk, kind, taken, children}`. Where routes merge, the rest is
   * given once, on the player's own route if that passes there.
   */
  tree() {
    const route = this.chunks.map((_, at) => this.start + this.chunks.slice(0, at + 1).join(""));
    const grown = new Set(route);
    const grow = (letters, chunk, taken, depth) => {
      const entry = this.entryAt(letters);
      const offers = this.offersAt(letters);
      const merges = offers.length > 0 && !taken && grown.has(letters);
      grown.add(letters);
      const kind = entry ? "word" : merges ? "merge" : offers.length ? "choice" : "trick";
      const children = merges ? [] : offers.map((next) =>
        grow(letters + next, next, taken && this.chunks[depth] === next, depth + 1));
      return { letters, chunk, kind, entry, taken, children };
    };
    return grow(this.start, this.start, true, 0);
  }
}

class Mode {
  revealed = false;

  constructor(name, levels) {
    this.name = name;
    this.levels = levels.map((level) => new Level(level));
  }

  /** The first level still to play, or -1. */
  get next() {
    return this.levels.findIndex((level) => !level.isOver);
  }

  get isOver() {
    return this.next < 0;
  }

  get grown() {
    return this.levels.filter((level) => level.entry).length;
  }

  get needed() {
    return Math.round(this.levels.length * PASS_MARK);
  }

  /** The word that reaches the mark wins, whatever becomes of the levels left. */
  get won() {
    return this.grown >= this.needed;
  }

  get hasResult() {
    return this.won || this.isOver || this.revealed;
  }

  get points() {
    return this.levels.reduce((sum, level) => sum + (level.entry?.points ?? 0), 0);
  }
}

/** Winning any one mode wins the day. */
export class Lexagons extends Round {
  modes = Object.entries(this.puzzle.modes).map(([name, levels]) => new Mode(name, levels));
  mode = this.modes[0];

  get won() {
    return this.modes.some((mode) => mode.won);
  }

  get lost() {
    return !this.won && this.endings > 0;
  }

  get outcome() {
    return super.outcome ?? (this.modes.some((mode) => mode.revealed) ? "revealed" : null);
  }

  get endings() {
    return this.modes.filter((mode) => mode.isOver).length;
  }

  /** Every level played in a mode that has a result adds to the day's. */
  get score() {
    const played = (mode) => 1 + mode.points + mode.levels.filter((level) => level.isOver).length;
    return this.modes.filter((mode) => mode.hasResult).reduce((sum, mode) => sum + played(mode), 0);
  }

  get headway() {
    return { done: this.mode.grown, total: this.mode.needed };
  }

  get foundWords() {
    return [...new Set(this.modes.flatMap(({ levels }) => levels.flatMap((level) => level.entry?.word ?? [])))];
  }

  get canReveal() {
    return !this.mode.revealed && !this.mode.isOver;
  }

  /** Only the mode at hand, so that the others can still be played. */
  reveal() {
    super.reveal();
    this.mode.revealed = true;
  }

  moves() {
    const modes = this.modes.map(({ name, revealed, levels }) => [name, {
      revealed,
      levels: levels.map(({ start, chunks }) => [start, ...chunks]),
      tricked: levels.filter((level) => level.isTricked).map(({ start }) => start),
    }]);
    return { mode: this.mode.name, modes: Object.fromEntries(modes) };
  }

  replay({ mode: chosen, modes }, same) {
    for (const mode of this.modes) {
      // A solution that was seen stays seen, unless a correction has replaced most of it.
      const left = modes[mode.name]?.levels.filter(([start]) => mode.levels.some((level) => level.start === start));
      mode.revealed = modes[mode.name]?.revealed === true && left.length > mode.levels.length / 2;
      for (const [start, ...chunks] of modes[mode.name]?.levels ?? []) {
        const level = mode.levels.find((each) => each.start === start);
        // A correction never turns a player's choice into a trick: that level is played again.
        const spoiled = () => !same && level.isTricked && !modes[mode.name].tricked?.includes(start);
        if (level && (!chunks.every((chunk) => level.choose(chunk)) || spoiled())) level.chunks = [];
      }
    }
    this.mode = this.modes.find(({ name }) => name === chosen) ?? this.mode;
  }
}
