// What the rules of every game have in common. Rules know nothing of the page.

export class Round {
  /** The player asked for the solution. */
  revealed = false;
  /** A replay, which leaves the statistics alone. */
  practice = false;
  seconds = 0;

  constructor(puzzle) {
    this.puzzle = puzzle;
  }

  // Each game adds `won`, and `lost` if it can be lost. `moves()` gives its progress as JSON, and
  // `replay(moves, same)` keeps what still applies of it: after a correction the puzzle is not the same.
  // It may add `score`, if play after an ending can better the result. For events and counts it may add
  // `headway` ({done, total}), `hintsUsed`, `foundWords` (required ones first) and `refused`.

  get outcome() {
    if (this.won) return "won";
    if (this.lost) return "lost";
    return this.revealed ? "revealed" : null;
  }

  /** Rises whenever there is a new result to show. */
  get endings() {
    return this.won || this.lost ? 1 : 0;
  }

  get canReveal() {
    return !this.revealed && !this.won;
  }

  /** Whether there is nothing left to spoil, so that the solution needs no warning. */
  get revealsFreely() {
    return false;
  }

  reveal() {
    this.revealed = true;
  }

  /** The parts of the puzzle that give it away. A correction to them is a fresh start. */
  get answers() {
    return this.puzzle;
  }

  get fingerprint() {
    let hash = 0;
    for (const letter of JSON.stringify(this.answers)) hash = (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0;
    return hash;
  }

  tick(seconds) {
    if (!this.outcome) this.seconds += seconds;
  }

  progress() {
    const { fingerprint, revealed, practice } = this;
    return { fingerprint, revealed, practice, seconds: Math.round(this.seconds), moves: this.moves() };
  }

  static resume(puzzle, progress) {
    const round = new this(puzzle);
    if (!progress.moves) return round;
    const same = progress.fingerprint === round.fingerprint;
    try {
      round.replay(progress.moves, same);
    } catch {
      // Damaged storage must not lock the player out.
      return new this(puzzle);
    }
    round.seconds = Number(progress.seconds) || 0;
    round.revealed = same && progress.revealed === true;
    round.practice = same && progress.practice === true;
    return round;
  }
}

export function clock(seconds) {
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** A bar for share text. Filled and empty differ in shape, and it is full only when all is done. */
export function shareBar(done, total, filled, length = 10) {
  const count = Math.floor((length * done) / Math.max(total, 1));
  return filled.repeat(count) + "▫️".repeat(length - count);
}
