import { indexIn } from "../../assets/paths.js";
import { Round } from "../../assets/round.js";

export function distance([q, r], [otherQ, otherR]) {
  return Math.max(Math.abs(q - otherQ), Math.abs(r - otherR), Math.abs(q + r - otherQ - otherR));
}

/** The board's hexes, row by row from the top. */
export function rowsOf(radius) {
  const span = Array.from({ length: 2 * radius + 1 }, (_, at) => at - radius);
  return span.map((r) => span.map((q) => [q, r]).filter((cell) => distance(cell, [0, 0]) <= radius));
}

const has = (cells, cell) => indexIn(cells, cell) >= 0;

export class Hex extends Round {
  /** The hexes revealed, in order, without the start. */
  steps = [];
  marks = [];

  get answers() {
    const { radius, start, goals, dangers } = this.puzzle;
    return [radius, start, goals, dangers];
  }

  get seen() {
    return [this.puzzle.start, ...this.steps];
  }

  get hiddenGoals() {
    return this.puzzle.goals.filter((cell) => !has(this.steps, cell));
  }

  get hiddenDangers() {
    return this.puzzle.dangers.filter((cell) => !has(this.steps, cell));
  }

  get energy() {
    const { start, move, danger, goal } = this.puzzle.energy;
    const change = { danger: -danger, goal, empty: 0 };
    return this.steps.reduce((energy, cell) => energy - move + change[this.kindOf(cell)], start);
  }

  get won() {
    return this.hiddenGoals.length === 0;
  }

  get lost() {
    return !this.won && this.energy < this.puzzle.energy.move;
  }

  get headway() {
    const total = this.puzzle.goals.length;
    return { done: total - this.hiddenGoals.length, total };
  }

  get revealsFreely() {
    return this.lost;
  }

  kindOf(cell) {
    return has(this.puzzle.goals, cell) ? "goal" : has(this.puzzle.dangers, cell) ? "danger" : "empty";
  }

  isSeen(cell) {
    return has(this.seen, cell);
  }

  isMarked(cell) {
    return has(this.marks, cell);
  }

  inReach(cell) {
    const onBoard = distance(cell, [0, 0]) <= this.puzzle.radius;
    return onBoard && !this.isSeen(cell) && this.seen.some((seen) => distance(seen, cell) === 1);
  }

  /** The distances to the nearest danger and goal still hidden, or null when none is. */
  readings(cell) {
    const nearest = (cells) => (cells.length ? Math.min(...cells.map((each) => distance(each, cell))) : null);
    return { danger: nearest(this.hiddenDangers), goal: nearest(this.hiddenGoals) };
  }

  /** What was there, or why the move is refused. */
  step(cell) {
    if (this.outcome) return "over";
    if (this.isMarked(cell)) return "marked";
    if (!this.inReach(cell)) return "far";
    this.steps.push(cell);
    return this.kindOf(cell);
  }

  toggleMark(cell) {
    if (this.isMarked(cell)) this.marks.splice(indexIn(this.marks, cell), 1);
    else if (!this.isSeen(cell)) this.marks.push(cell);
  }

  restart() {
    Object.assign(this, { steps: [], marks: [], revealed: false, practice: true });
  }

  moves() {
    return { steps: this.steps, marks: this.marks };
  }

  /** On another board the same moves could walk into dangers, so they are dropped. */
  replay({ steps, marks }, same) {
    if (!same) return;
    for (const cell of steps) this.step(cell);
    for (const cell of marks) this.toggleMark(cell);
  }
}
