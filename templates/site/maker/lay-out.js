// Lays out words so that they fill a strands board. It imports nothing and knows no DOM, so it runs anywhere.
//
// C1 every cell is on one path, C2 the paths spell the words, C3 no two steps cross, C4 no word can be traced on
// other cells than its own, C5 the spangram touches two opposite edges.
//
// Words are walked through the free cells a letter at a time, and a letter that would break C4 is never written.
// Where words are left over, their neighbours are lifted and walked again. Words that are too much alike for that,
// as rhymes are, cover the board with no regard for C4 and are then untangled. The search counts steps and never
// reads the clock, so the same words and seed give the same board on every device.

/** The percentage of steps that go against reading: diagonally, up or to the left. */
export const BANDS = { easy: [0, 45], medium: [55, 70], hard: [80, 100] };
/** From 0, for paths that read along rows and down columns, to MOST_TWIST, for paths that seldom do. */
const TWIST = { easy: 3, medium: 14, hard: 26 };
const MOST_TWIST = 32;

const MOST_CELLS = 64;
const SHORTEST_SIDE = 3;
const WALKING_STEPS = 1_500_000;
const MOST_MOVES = 4_000_000;
const MOVES_PER_START = 300_000;
const POLISH_STEPS = 1_500_000;
const ROUNDS_PER_START = 5_000;
const WALKS_PER_WORD = 4;
const TRIES_PER_LETTER = 2;
const TRACE_STEPS = 2_000;

// What a step costs a walk, beside a random 0 to 255.
const PER_FREE_NEIGHBOUR = 150;
const PER_TWIST = 16;
const STRAIGHT_ON = 60;

const FREE = -1;
const WALL = -2;

/** `reason` is `input` for words that cannot work, and `no-layout` when the search has ended. */
export class LayoutError extends Error {
  name = "LayoutError";

  constructor(reason, message) {
    super(message);
    this.reason = reason;
  }
}

/**
 * Each word's `[row, column]` cells, keyed by the word as given. Throws a LayoutError.
 *
 * The words must fill the board exactly. Case, spaces, hyphens and apostrophes do not count. With a `difficulty`,
 * the board is in that band, or as near to it as the search came. An `effort` below 1 gives up so much sooner.
 */
export function layOut(spangram, words, seed = 0, { rows = 8, columns = 6, difficulty, effort = 1 } = {}) {
  if (!Array.isArray(words)) refuse("give the words as an array");
  if (difficulty !== undefined && !Object.hasOwn(BANDS, difficulty)) refuse("the difficulty is easy, medium or hard");
  if (words.length >= MOST_CELLS) refuse(`${words.length} words are too many for any board`);
  const given = [spangram, ...words];
  const tiles = given.map(tilesOf);
  requireWorkable(tiles, rows, columns);
  const board = new Board(tiles, rows, columns, seed, TWIST[difficulty ?? "medium"]);
  if (!board.fill() && !board.untangle(effort * MOST_MOVES)) {
    throw new LayoutError("no-layout", "found no layout in which each word can be traced only once: replace a word that is much like another");
  }
  if (difficulty) board.polish(...BANDS[difficulty]);
  return Object.fromEntries(given.map((word, at) => [word, board.path(at)]));
}

/** Whether one reads inside the other, forwards or backwards, which breaks C4 on any board. */
export const isInside = (inner, outer) => outer.includes(inner) || outer.includes([...inner].reverse().join(""));

function refuse(message) {
  throw new LayoutError("input", message);
}

function tilesOf(text) {
  if (typeof text !== "string") refuse("give each word as a string");
  const plain = /^[A-Za-z]+$/.test(text);
  const letters = plain ? text.toUpperCase() : text.toUpperCase().normalize("NFC").replace(/[\s\-‐‑‒–—'’‘ʼ`´\u00ad\u200b]/g, "");
  if (!plain && /\P{L}/u.test(letters)) refuse(`"${text}" has something that is not a letter`);
  const tiles = [...letters];
  if (tiles.length < 2) refuse(`"${text}" is too short: a word needs two letters or more`);
  return tiles;
}

function requireWorkable(tiles, rows, columns) {
  const [cells, side] = [rows * columns, Math.min(rows, columns)];
  if (![rows, columns].every(Number.isInteger) || side < SHORTEST_SIDE || cells > MOST_CELLS) {
    refuse(`a board has sides of ${SHORTEST_SIDE} or more, and at most ${MOST_CELLS} cells`);
  }
  if (tiles[0].length < side) refuse(`the spangram is too short to span the board: it needs ${side} letters or more`);
  const total = tiles.reduce((sum, word) => sum + word.length, 0);
  if (total !== cells) refuse(`the words have ${total} letters in all, but the board has ${cells} cells`);
  const words = tiles.map((word) => word.join(""));
  words.forEach((inner, at) => {
    const others = words.filter((_, other) => other !== at);
    if (!isInside(inner, others.join(" "))) return;
    refuse(`"${inner}" reads inside "${others.find((outer) => isInside(inner, outer))}", so it could be traced twice`);
  });
}

/**
 * Cells are numbered row by row inside a rim of walls, so that a step is a sum and needs no bounds. The words'
 * letters stand end to end, word n from `start[n]`, and a letter's *place* in that line indexes `letters`,
 * `wordAt` and `route`. A set of words is a bit mask, in which word 0 is the spangram.
 */
class Board {
  steps = 0;
  placed = 0;
  /** Whether walks keep C4. */
  minding = true;

  constructor(tiles, rows, columns, seed, twist) {
    const width = columns + 1;
    const size = (rows + 2) * width + 1;
    const text = [].concat(...tiles);
    Object.assign(this, { rows, columns, width, size, twist, count: tiles.length });
    this.all = -1 >>> (32 - tiles.length) | 0;
    this.state = 0;
    for (const sign of String(seed)) this.state = Math.imul(this.state ^ sign.charCodeAt(0), 0x01000193) ^ (this.state >>> 15);
    /** The four straight steps, then the four diagonal ones. */
    this.moves = Int32Array.of(1, width, -1, -width, width + 1, width - 1, -width - 1, -width + 1);

    // The task. A letter's code is its first place.
    this.start = [0];
    this.letters = [];
    this.wordAt = [];
    /** The next place with the same letter, or -1. */
    this.nextAlike = [];
    /** The letters before and after a place in its word, as bits. */
    this.flanking = [];
    for (let word = 0, place = 0; word < tiles.length; this.start[++word] = place) {
      for (let at = 0; at < tiles[word].length; at++, place++) {
        this.letters.push(text.indexOf(text[place]));
        this.wordAt.push(word);
        this.nextAlike.push(text.indexOf(text[place], place + 1));
        this.flanking.push(at ? 1 << this.letters[place - 1] : 0);
        if (at) this.flanking[place - 1] |= 1 << this.letters[place];
      }
    }

    // All that a round can change is one array, so that it is saved and restored in one copy.
    this.now = new Int8Array(5 * size + text.length);
    this.before = new Int8Array(this.now.length);
    this.letterOn = this.now.subarray(0, size).fill(WALL);
    this.wordOn = this.now.subarray(size, 2 * size);
    this.freeAround = this.now.subarray(2 * size, 3 * size);
    /** By the sum of a diagonal step's ends, which it shares with the step that would cross it. */
    this.slanted = this.now.subarray(3 * size, 5 * size);
    this.route = this.now.subarray(5 * size);

    this.cells = text.map((_, at) => (Math.floor(at / columns) + 1) * width + (at % columns) + 1);
    for (const cell of this.cells) this.rubOut(cell);
    /** For each place, the steps open to it, cheapest first. */
    this.options = new Int32Array(8 * text.length);
    this.onTrail = new Uint8Array(size);
    this.seen = new Uint8Array(size);
    this.queue = new Uint8Array(size);
    this.loose = this.way = this.goal = this.tries = this.traceEnd = 0;
  }

  path(word) {
    return Array.from(this.route.subarray(this.start[word], this.start[word + 1]), (cell) => [this.rowOf(cell), this.columnOf(cell)]);
  }

  rowOf(cell) {
    return ((cell / this.width) | 0) - 1;
  }

  columnOf(cell) {
    return (cell % this.width) - 1;
  }

  lengthOf(word) {
    return this.start[word + 1] - this.start[word];
  }

  /** Mulberry32. */
  random(below) {
    let bits = (this.state = (this.state + 0x6d2b79f5) | 0);
    bits = Math.imul(bits ^ (bits >>> 15), bits | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return (((bits ^ (bits >>> 14)) >>> 16) * below) >> 16;
  }

  // Rounds of lifting and walking.

  /**
   * A word gains urgency for each round that it waits, and a round that leaves more urgency waiting is undone.
   * So the stubborn words get their places first, and the easy ones move round them.
   */
  fill() {
    const urgency = new Int32Array(this.count);
    const end = this.steps + WALKING_STEPS;
    for (let round = 1; this.placed !== this.all && this.steps < end; round++) {
      if (round % ROUNDS_PER_START === 0) {
        for (let word = 0; word < this.count; word++) this.lift(word);
        urgency.fill(0);
      }
      const was = this.save();
      this.makeRoom();
      this.walkLoose();
      let gain = 0;
      for (let word = 0; word < this.count; word++) {
        urgency[word] += (~was >> word) & 1;
        gain += urgency[word] * (((this.placed >> word) & 1) - ((was >> word) & 1));
      }
      if (gain < 0) this.restore(was);
    }
    return this.placed === this.all;
  }

  /** Covers the board without minding C4, and anneals it until C4 holds. */
  untangle(moves) {
    const { cells, route, wordAt, width } = this;
    const tangle = new Tangle(this);
    for (let left = moves; left > 0 && !tangle.isHopeless; left -= MOVES_PER_START) {
      for (let word = 0; word < this.count; word++) this.lift(word);
      this.minding = false;
      const covered = this.fill();
      this.minding = true;
      if (!covered || !tangle.anneal(route.map((cell) => cells.indexOf(cell)), Math.min(left, MOVES_PER_START))) continue;
      for (let word = 0; word < this.count; word++) this.lift(word);
      tangle.route.forEach((number, place) => {
        this.write(place, cells[number]);
        const step = wordAt[place] === wordAt[place - 1] ? Math.abs(route[place] - route[place - 1]) : 1;
        if (step !== 1 && step !== width) this.slanted[route[place] + route[place - 1]] = 1;
      });
      this.placed = this.all;
      return true;
    }
    return false;
  }

  /** Brings a full board into the band, keeping only the rounds that leave it full and no farther off. */
  polish(least, most) {
    const end = this.steps + POLISH_STEPS;
    for (let off = this.offBand(least, most); off && this.steps < end; off = this.offBand(least, most)) {
      const was = this.save();
      this.lift(this.random(this.count));
      this.makeRoom();
      this.walkLoose();
      if (this.placed !== this.all || this.offBand(least, most) > off) this.restore(was);
    }
  }

  offBand(least, most) {
    const { route, wordAt, width } = this;
    let awkward = 0;
    for (let place = 1; place < route.length; place++) {
      const step = route[place] - route[place - 1];
      if (wordAt[place] === wordAt[place - 1] && step !== 1 && step !== width) awkward++;
    }
    const share = (100 * awkward) / (route.length - this.count);
    return Math.max(least - share, share - most, 0);
  }

  save() {
    this.before.set(this.now);
    return this.placed;
  }

  restore(placed) {
    this.now.set(this.before);
    this.placed = placed;
  }

  /** Lifts one or two of the words beside the free cells, mostly short ones, which are easier to put back. */
  makeRoom() {
    const { cells, letterOn, freeAround, queue } = this;
    for (let lifts = 1 + this.random(2); lifts > 0; lifts--) {
      let found = 0;
      for (let at = 0; at < cells.length; at++) {
        if (letterOn[cells[at]] >= 0 && freeAround[cells[at]]) queue[found++] = cells[at];
      }
      if (!found) break;
      let shortest = this.wordOn[queue[this.random(found)]];
      for (let draws = 0; draws < 2; draws++) {
        const word = this.wordOn[queue[this.random(found)]];
        if (this.lengthOf(word) < this.lengthOf(shortest)) shortest = word;
      }
      this.lift(shortest);
    }
    this.steps += cells.length;
  }

  lift(word) {
    if (!((this.placed >> word) & 1)) return;
    const { route, start } = this;
    this.placed ^= 1 << word;
    for (let place = start[word]; place < start[word + 1]; place++) {
      this.rubOut(route[place]);
      if (place === start[word]) continue;
      const step = Math.abs(route[place] - route[place - 1]);
      if (step !== 1 && step !== this.width) this.slanted[route[place] + route[place - 1]] = 0;
    }
  }

  /** Walks the loose words, the spangram first, until one finds no way. */
  walkLoose() {
    for (this.loose = this.all ^ this.placed; this.loose; ) {
      const word = this.loose & 1 ? 0 : this.shortishLoose();
      this.loose ^= 1 << word;
      let walks = 0;
      while (!this.walk(word)) if (++walks === WALKS_PER_WORD) return;
      this.placed |= 1 << word;
    }
  }

  /** A long word has more ways to fill what is left, so it goes late. */
  shortishLoose() {
    let chosen = 0;
    for (let word = 1, least = Infinity; word < this.count; word++) {
      if (!((this.loose >> word) & 1)) continue;
      const length = 4 * this.lengthOf(word) + this.random(20);
      if (length >= least) continue;
      least = length;
      chosen = word;
    }
    return chosen;
  }

  // One word's walk.

  walk(word) {
    this.goal = word ? -1 : this.random(4);
    const cell = word ? this.tightestCell() : this.edgeCell();
    if (!cell) return false;
    // The word may start here or end here. More twist turns more words against reading.
    let later = 0;
    for (let move = 0; move < 8; move++) if (this.letterOn[cell + this.moves[move]] === FREE) later += Math.sign(this.moves[move]);
    this.way = later > 0 === this.random(MOST_TWIST) < this.twist ? -1 : 1;
    this.tries = TRIES_PER_LETTER * this.lengthOf(word);
    const place = this.way > 0 ? this.start[word] : this.start[word + 1] - 1;
    return this.extend(place, cell, 0, this.lengthOf(word) - 1, word > 0);
  }

  /** One of the cells with the fewest free neighbours: left for later, it is the likeliest to be cut off. */
  tightestCell() {
    const { cells, letterOn, freeAround, queue } = this;
    let fewest = 9;
    let found = 0;
    for (let at = 0; at < cells.length; at++) {
      const cell = cells[at];
      if (letterOn[cell] !== FREE || freeAround[cell] > fewest) continue;
      if (freeAround[cell] < fewest) found = 0;
      fewest = freeAround[cell];
      queue[found++] = cell;
    }
    return queue[this.random(found)];
  }

  /** A free cell across the board from the spangram's goal, or 0. */
  edgeCell() {
    const across = (this.goal < 2 ? this.rows : this.columns) - 1;
    if (across >= this.lengthOf(0)) return 0;
    const open = this.cells.filter((cell) => this.letterOn[cell] === FREE && this.toGoal(cell) === across);
    return open.length && open[this.random(open.length)];
  }

  /** The goal is an edge: the top, the bottom, the left or the right. */
  toGoal(cell) {
    const along = this.goal < 2 ? this.rowOf(cell) : this.columnOf(cell);
    return this.goal & 1 ? (this.goal < 2 ? this.rows : this.columns) - 1 - along : along;
  }

  /** Writes one letter and the `left` that follow it, cheapest step first, or leaves the board as it was. */
  extend(place, cell, heading, left, spanned) {
    this.tries--;
    this.steps += 8;
    if (this.minding && this.strays(place, cell)) return false;
    const { moves, letterOn, freeAround, slanted, options, way } = this;
    this.write(place, cell);
    if (!left) {
      if (this.regionsFit()) return true;
      this.rubOut(cell);
      return false;
    }
    const word = this.wordAt[place];
    const reached = spanned || this.toGoal(cell) === 0;
    // Hugging leaves no holes. A spangram that hugged the rim would not divide the board, but a very long one must.
    const hug = PER_FREE_NEIGHBOUR * ((word ? 1 : 0) + (this.lengthOf(word) >> 4));
    const own = 8 * place;
    let end = own;
    // A neighbour with no other way out must be the word's last cell.
    let stranded = 0;
    for (let move = 0; move < 8; move++) {
      const step = moves[move];
      const next = cell + step;
      if (letterOn[next] !== FREE) continue;
      if (!freeAround[next]) stranded = stranded || left > 1 ? -1 : next;
      if ((move > 3 && slanted[cell + next]) || (!reached && this.toGoal(next) >= left)) continue;
      const reads = step === way || step === way * this.width;
      const cost = this.random(256) + hug * freeAround[next]
        + (step === heading ? STRAIGHT_ON : 0) + (reads ? (this.twist - MOST_TWIST / 2) * PER_TWIST : 0);
      let at = end++;
      for (; at > own && options[at - 1] >> 3 > cost; at--) options[at] = options[at - 1];
      options[at] = (cost << 3) | move;
    }
    for (let at = own; at < end && this.tries > 0; at++) {
      const best = options[at] & 7;
      const next = cell + moves[best];
      if (stranded && next !== stranded) continue;
      if (best > 3) slanted[cell + next] = 1;
      if (this.extend(place + way, next, moves[best], left - 1, reached)) return true;
      if (best > 3) slanted[cell + next] = 0;
    }
    this.rubOut(cell);
    return false;
  }

  write(place, cell) {
    this.letterOn[cell] = this.letters[place];
    this.wordOn[cell] = this.wordAt[place];
    this.route[place] = cell;
    for (let move = 0; move < 8; move++) this.freeAround[cell + this.moves[move]]--;
  }

  rubOut(cell) {
    this.letterOn[cell] = FREE;
    for (let move = 0; move < 8; move++) this.freeAround[cell + this.moves[move]]++;
  }

  /** Whether the size of each free region is a sum of some of the loose words' lengths. */
  regionsFit() {
    if (!this.loose) return true;
    const { cells, moves, letterOn, slanted, seen, queue } = this;
    // Bit n is set when n is such a sum. Only one region can be past 31 or so, and it fits if the others do.
    let sums = 1;
    for (let word = 0; word < this.count; word++) {
      if ((this.loose >> word) & 1 && this.lengthOf(word) < 32) sums |= sums << this.lengthOf(word);
    }
    seen.fill(0);
    for (let at = 0; at < cells.length; at++) {
      if (letterOn[cells[at]] !== FREE || seen[cells[at]]) continue;
      let size = 1;
      seen[(queue[0] = cells[at])] = 1;
      for (let done = 0; done < size; done++) {
        const cell = queue[done];
        for (let move = 0; move < 8; move++) {
          const next = cell + moves[move];
          if (letterOn[next] !== FREE || seen[next] || (move > 3 && slanted[cell + next])) continue;
          seen[next] = 1;
          queue[size++] = next;
        }
      }
      this.steps += size;
      if (size < 32 && !((sums >> size) & 1)) return false;
    }
    return true;
  }

  // C4.

  /**
   * Whether this letter on this cell would let a word be traced on cells that are not all its own. The board has no
   * such trace yet, so a new one must pass through the cell. A search that runs out counts as yes.
   */
  strays(place, cell) {
    const { start, wordAt, letters, letterOn, moves, way } = this;
    // The letters around the cell, and those there twice, rule out most searches. Codes that share a bit only cost time.
    let around = 0;
    let twice = 0;
    for (let move = 0; move < 8; move++) {
      const letter = letterOn[cell + moves[move]];
      if (letter < 0) continue;
      twice |= around & (1 << letter);
      around |= 1 << letter;
    }
    const word = wordAt[place];
    this.traceEnd = this.steps + TRACE_STEPS;
    this.onTrail[cell] = 1;
    // A second way through the letters walked so far would become a second trace once the word is whole.
    const from = way > 0 ? start[word] : place;
    const to = way > 0 ? place : start[word + 1] - 1;
    let found = from < to && (twice & (1 << letters[place - way])) !== 0 && this.trace(from, place, cell, place, cell, to, false);
    for (let alike = letters[place]; alike >= 0 && !found; alike = this.nextAlike[alike]) {
      if (this.flanking[alike] & ~around) continue;
      const other = wordAt[alike];
      found = this.trace(start[other], alike, cell, alike, cell, start[other + 1] - 1, other !== word);
    }
    this.onTrail[cell] = 0;
    return found;
  }

  /** Grows a trace of the places `first` to `last`, with its ends on `head` and `tail`, until it runs `from` `to`. */
  trace(from, first, head, last, tail, to, astray) {
    const forwards = last < to;
    if (!forwards && first === from) return astray;
    if (++this.steps > this.traceEnd) return true;
    const { moves, letterOn, onTrail } = this;
    const letter = this.letters[forwards ? last + 1 : first - 1];
    const end = forwards ? tail : head;
    for (let move = 0; move < 8; move++) {
      const next = end + moves[move];
      if (letterOn[next] !== letter || onTrail[next]) continue;
      const off = astray || this.wordOn[next] !== this.wordAt[from];
      onTrail[next] = 1;
      const found = forwards ? this.trace(from, first, head, last + 1, next, to, off) : this.trace(from, first - 1, next, last, tail, to, off);
      onTrail[next] = 0;
      if (found) return true;
    }
    return false;
  }
}

// What a covered board costs. The first two go by the word's urgency.
const PER_FAULTY_WORD = 65;
/** For another word's cell that can replace one letter of this one. */
const PER_STAND_IN = 36;
/** For another word's letter where a trace could turn off to it. Every second trace needs one. */
const PER_CONTACT = 27;
/** Paths may cross for a while, which lets words past each other. */
const PER_CROSSING = 120;
/** A move that adds this much to the cost is kept half of the time. */
const HEAT = 33;
const USUAL_URGENCY = 256;
const MORE_URGENT = 96;
const MOVES_PER_REVIEW = 64;

function countBits(bits) {
  if (!bits) return 0;
  const twos = bits - ((bits >>> 1) & 0x55555555);
  const fours = (twos & 0x33333333) + ((twos >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/**
 * A covered board on which C3 and C4 are costs and not bars. Cells are numbered with no walls, and set n of an array
 * of sets is its integers 2n and 2n + 1.
 */
class Tangle {
  faulty = 0;
  crossings = 0;
  /** Over half of the words have been faulty throughout a search. */
  isHopeless = false;
  /** The cells that second traces borrow. */
  lent = new Int32Array(2);

  constructor(board) {
    const { rows, columns, count, start } = board;
    const size = rows * columns;
    Object.assign(this, { board, size, columns, count, start, letters: Int8Array.from(board.letters) });
    [this.route, this.kept, this.placeOn, this.found] = Array.from({ length: 4 }, () => new Int8Array(size));
    [this.near, this.holding, this.own] = Array.from({ length: 3 }, () => new Int32Array(2 * size));
    this.urgency = new Int32Array(count);
    this.slanted = new Uint8Array(4 * size);
    /** By two cells: 1 if they share a side, and 2 if only a corner. */
    this.touch = new Uint8Array(size << 6);
    /** By cell: its number with the walls, and a bit for each edge that it is on. */
    this.walled = Int8Array.from(board.cells);
    this.edges = this.walled.map((cell) => {
      const [row, column] = [board.rowOf(cell), board.columnOf(cell)];
      return (row === 0) | ((row === rows - 1) << 1) | ((column === 0) << 2) | ((column === columns - 1) << 3);
    });
    board.cells.forEach((cell, one) => board.moves.forEach((step, move) => {
      const other = board.cells.indexOf(cell + step);
      if (other < 0) return;
      this.touch[(one << 6) | other] = move < 4 ? 1 : 2;
      this.near[2 * one + (other >> 5)] |= 1 << other;
    }));
  }

  /** Whether `route` is sound within so many moves. A stubborn word gains urgency, so that others give way to it. */
  anneal(first, moves) {
    const { board, route, kept, urgency } = this;
    route.set(first);
    urgency.fill(USUAL_URGENCY);
    this.isHopeless = true;
    for (let done = 0, current = 0, faulty = 0, lenders = 0; done < moves; done++) {
      let limit = Infinity;
      if (done % MOVES_PER_REVIEW === 0) {
        for (let word = 0; word < this.count; word++) {
          urgency[word] += ((faulty >> word) & 1) * MORE_URGENT - ((urgency[word] - USUAL_URGENCY) >> 4);
        }
      } else if (this.move(board.random(2) ? faulty : lenders)) {
        limit = current + ((((Math.clz32(board.random(1 << 15)) - 17) << 8) + board.random(256)) * HEAT >> 8);
      } else continue;
      const total = this.cost(limit);
      if (total > limit) {
        route.set(kept);
        continue;
      }
      if (!this.faulty && !this.crossings) return true;
      kept.set(route);
      for (let place = 0; place < this.size; place++) this.placeOn[route[place]] = place;
      current = total;
      faulty = this.faulty;
      if (2 * countBits(faulty) <= this.count) this.isHopeless = false;
      lenders = 0;
      for (let word = 0; word < this.count; word++) {
        lenders |= !!((this.own[2 * word] & this.lent[0]) | (this.own[2 * word + 1] & this.lent[1])) << word;
      }
    }
    return false;
  }

  /** The position of a random set bit. */
  anyOf(bits) {
    for (let passed = this.board.random(countBits(bits)); passed; passed--) bits &= bits - 1;
    return 31 - Math.clz32(bits & -bits);
  }

  touches(one, other) {
    return this.touch[(this.kept[one] << 6) | this.kept[other]];
  }

  /** A place on a cell beside this place's, or -1. */
  beside(place) {
    const row = this.board.random(3) - 1;
    const cell = this.kept[place] + row * this.columns + this.board.random(3) - 1;
    return cell >= 0 && cell < this.size && this.touch[(this.kept[place] << 6) | cell] ? this.placeOn[cell] : -1;
  }

  /** Changes `route`, mostly in one of these words. False if it has changed nothing. */
  move(words) {
    const { board, start } = this;
    let word = board.random(this.count);
    if (words && board.random(12)) word = this.anyOf(words);
    const place = start[word] + board.random(board.lengthOf(word));
    const kind = board.random(3);
    if (!kind) return this.turnRound(word, board.random(2) ? start[word] : place);
    let other = word;
    for (let draws = 0; draws < 6 && other === word; draws++) {
      other = board.wordAt[this.beside(start[word] + board.random(board.lengthOf(word)))] ?? word;
    }
    return other !== word && (kind === 1 ? this.tradeCells(word, other) : this.swapEnds(word, other));
  }

  /** Reverses a stretch of a path, or all of it. */
  turnRound(word, begin) {
    const last = this.start[word + 1] - 1;
    let ends = 0;
    for (let end = begin + 1; end <= last; end++) {
      const joins = (begin === this.start[word] || this.touches(begin - 1, end)) && (end === last || this.touches(begin, end + 1));
      if (joins) this.found[ends++] = end;
    }
    if (!ends) return false;
    const end = this.found[this.board.random(ends)];
    for (let place = begin; place <= end; place++) this.route[place] = this.kept[begin + end - place];
    return true;
  }

  /** Lets two paths exchange as many cells, from either end of each. */
  swapEnds(one, other) {
    const { board, start } = this;
    const sides = board.random(4);
    const x = start[one + (sides & 1)] - (sides & 1);
    const y = start[other + (sides >> 1)] - (sides >> 1);
    const xWay = sides & 1 ? -1 : 1;
    const yWay = sides & 2 ? -1 : 1;
    let counts = 0;
    for (let count = 1; count <= Math.min(board.lengthOf(one), board.lengthOf(other)); count++) {
      const xNext = x + count * xWay;
      const yNext = y + count * yWay;
      if (count < board.lengthOf(one) && !this.touches(xNext, y) && !this.touches(xNext, yNext - yWay)) continue;
      if (count < board.lengthOf(other) && !this.touches(yNext, x) && !this.touches(yNext, xNext - xWay)) continue;
      this.found[counts++] = count;
    }
    if (!counts) return false;
    const count = this.found[board.random(counts)];
    this.takeEnd(x, xWay, y, yWay, count);
    this.takeEnd(y, yWay, x, xWay, count);
    return true;
  }

  /** Puts another path's end in place of this one's, whichever way round it joins. */
  takeEnd(end, way, source, along, count) {
    const inner = source + (count - 1) * along;
    const asItLies = this.touches(end + count * way, inner);
    for (let step = 0; step < count; step++) {
      this.route[end + step * way] = this.kept[asItLies ? source + step * along : inner - step * along];
    }
  }

  /** Lets each of two paths give the other a cell. */
  tradeCells(one, other) {
    const given = this.spare(one, other);
    const taken = given < 0 ? -1 : this.spare(other, one);
    if (taken < 0) return false;
    if (this.replace(one, given, taken) && this.replace(other, taken, given)) return true;
    this.route.set(this.kept);
    return false;
  }

  /** A place that the word's path can do without and that another's passes by, or -1. */
  spare(word, other) {
    const { start } = this;
    let places = 0;
    for (let place = start[word]; place < start[word + 1]; place++) {
      if (place > start[word] && place + 1 < start[word + 1] && !this.touches(place - 1, place + 1)) continue;
      if (this.gaps(this.kept, other, start[other + 1] - 1, this.kept[place])) this.found[places++] = place;
    }
    return places ? this.found[this.board.random(places)] : -1;
  }

  /** As bits, by the number of letters before them: where a cell could join a word's path up to `last`. */
  gaps(route, word, last, cell) {
    const first = this.start[word];
    let touching = 0;
    for (let place = Math.min(last, first + 29); place >= first; place--) {
      touching = (touching << 1) | (this.touch[(cell << 6) | route[place]] > 0);
    }
    return (touching | (last - first < 30 ? 2 << (last - first) : 0)) & ((touching << 1) | 1);
  }

  /** Closes a path over one of its places, and leads it through the cell of another. */
  replace(word, leaving, joining) {
    const { route } = this;
    const last = this.start[word + 1] - 1;
    for (let place = leaving; place < last; place++) route[place] = route[place + 1];
    const gaps = this.gaps(route, word, last - 1, this.kept[joining]);
    if (!gaps) return false;
    const gap = this.start[word] + this.anyOf(gaps);
    for (let place = last; place > gap; place--) route[place] = route[place - 1];
    route[gap] = this.kept[joining];
    return true;
  }

  /** The reckoning stops once it is past the limit. */
  cost(limit) {
    const { route, start, letters, near, holding, own, urgency, count } = this;
    let total = this.survey();
    this.faulty = this.lent[0] = this.lent[1] = 0;
    for (let word = 0; word < count && total <= limit; word++) {
      const first = start[word];
      const last = start[word + 1] - 1;
      let standIns = 0;
      for (let half = 0; half < 2; half++) {
        const others = ~own[2 * word + half];
        let lent = 0;
        for (let place = first; place <= last; place++) {
          const alike = holding[2 * letters[place] + half] & others;
          const before = near[2 * route[place > first ? place - 1 : place + 1] + half];
          const after = near[2 * route[place < last ? place + 1 : place - 1] + half];
          lent |= alike & before & after;
          total += PER_CONTACT * countBits(alike & (before | after));
        }
        standIns += countBits(lent);
        this.lent[half] |= lent;
      }
      if (!standIns) continue;
      this.faulty |= 1 << word;
      total += (urgency[word] * (PER_STAND_IN * standIns + PER_FAULTY_WORD)) >> 8;
    }
    for (let word = 0; word < count && total <= limit; word++) {
      this.board.traceEnd = this.board.steps + TRACE_STEPS;
      if ((this.faulty >> word) & 1 || !this.strays(word, start[word], -1, -1, 0, 0)) continue;
      this.faulty |= 1 << word;
      total += (urgency[word] * PER_FAULTY_WORD) >> 8;
    }
    return total;
  }

  /** Notes the cells of each letter and word. Returns what crossings cost, or Infinity if C5 is broken. */
  survey() {
    const { route, start, letters, holding, own, slanted, walled, touch } = this;
    holding.fill(0);
    own.fill(0);
    slanted.fill(0);
    let edges = 0;
    for (let place = 0; place < start[1]; place++) edges |= this.edges[route[place]];
    if (!(edges & (edges >> 1) & 5)) return Infinity;
    this.crossings = 0;
    for (let word = 0, place = 0; word < this.count; word++) {
      for (let behind = route[place]; place < start[word + 1]; place++) {
        const cell = route[place];
        holding[2 * letters[place] + (cell >> 5)] |= 1 << cell;
        own[2 * word + (cell >> 5)] |= 1 << cell;
        if (touch[(behind << 6) | cell] === 2) this.crossings += slanted[walled[behind] + walled[cell]]++;
        behind = cell;
      }
    }
    return PER_CROSSING * this.crossings;
  }

  /** Whether a trace can go on, to one of the open cells, and end on other cells than the word's own. */
  strays(word, place, openLow, openHigh, low, high) {
    if (place === this.start[word + 1]) {
      this.lent[0] |= low & ~this.own[2 * word];
      this.lent[1] |= high & ~this.own[2 * word + 1];
      return low !== this.own[2 * word] || high !== this.own[2 * word + 1];
    }
    if (++this.board.steps > this.board.traceEnd) return true;
    const { near } = this;
    for (let half = 0; half < 2; half++) {
      let open = this.holding[2 * this.letters[place] + half] & (half ? openHigh & ~high : openLow & ~low);
      for (; open; open &= open - 1) {
        const bit = open & -open;
        const cell = 32 * half + 31 - Math.clz32(bit);
        if (this.strays(word, place + 1, near[2 * cell], near[2 * cell + 1], half ? low : low | bit, half ? high | bit : high)) return true;
      }
    }
    return false;
  }
}
