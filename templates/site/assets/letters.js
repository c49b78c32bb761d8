// A board of letters: a grid of buttons, over a drawing of paths.
import { html, set, svg } from "./dom.js";
import { t } from "./page.js";
import { cellsOf, indexIn } from "./paths.js";
import { rove } from "./roving.js";

/** A click this soon after a pointer lifts belongs to that pointer. */
const CLICK_DELAY = 400;

export class Letters {
  /** The cells that are `outside` a shape are left blank. */
  constructor(element, grid, outside = []) {
    Object.assign(this, { element, grid, rows: grid.length, columns: grid[0].length });
    this.cells = cellsOf(grid).filter((cell) => indexIn(outside, cell) < 0);
    this.buttons = grid.map((tiles, row) => tiles.map((tile, column) => {
      if (indexIn(outside, [row, column]) >= 0) return null;
      const face = html("span", {}, tile === "IJ" ? tile : tile[0] + tile.slice(1).toLowerCase());
      return html("button", { tabindex: -1, "data-cell": [row, column] }, face);
    }));
    this.drawing = svg("svg", { viewBox: `-.5 -.5 ${this.columns} ${this.rows}`, "aria-hidden": true });
    const rows = this.buttons.map((row) =>
      html("div", { role: "row" }, row.map((button) => html("div", { role: "gridcell" }, button))));
    element.append(this.drawing, html("div", { role: "grid", "aria-label": t("board"), "aria-describedby": "keys" }, rows));
    element.style.setProperty("--rows", this.rows);
    element.style.setProperty("--columns", this.columns);
    this.current = rove(element, this.button(this.cells[0]), (button, key) => {
      const cell = this.beside(cellOf(button), key);
      return cell && this.button(cell);
    });
  }

  /** Left and right jump over blanks. Up and down take the next row's nearest cell, so that all can be reached. */
  beside([row, column], key) {
    const across = this.cells.filter((cell) => cell[0] === row);
    const down = this.cells.filter((cell) => cell[1] === column);
    const next = (way) => {
      const far = ([r, c]) => 100 * Math.abs(r - row) + Math.abs(c - column);
      return this.cells.filter(([r]) => (r - row) * way > 0).sort((a, b) => far(a) - far(b))[0];
    };
    return {
      ArrowUp: next(-1), ArrowDown: next(1), PageUp: down[0], PageDown: down.at(-1), Home: across[0], End: across.at(-1),
      ArrowLeft: across.filter((cell) => cell[1] < column).at(-1), ArrowRight: across.find((cell) => cell[1] > column),
    }[key];
  }

  button([row, column]) {
    return this.buttons[row][column];
  }

  /** `describe(cell)` gives its `look` (classes), whether it is `chosen`, and `notes` to be read out. */
  paint(describe) {
    for (const [row, column] of this.cells) {
      const { look, chosen, notes = [], order } = describe([row, column]);
      const label = [this.grid[row][column], ...notes, t("cell", { row: row + 1, column: column + 1 })];
      set(this.buttons[row][column], {
        class: look, "aria-pressed": String(chosen), "aria-label": label.filter(Boolean).join(", "), "data-order": order,
      });
    }
  }

  /** Each line is a path and its classes. */
  draw(lines) {
    this.drawing.replaceChildren(...lines.filter(([path]) => path.length).map(([path, look]) =>
      svg("polyline", { class: look, points: [path[0], ...path].map(([row, column]) => [column, row]).join(" ") })));
  }

  /** Makes the letters of a path hop, one after another. */
  ripple(path) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    path.forEach((cell, at) => this.button(cell).firstChild.animate(
      { scale: [1, 1.2, 1] }, { duration: 280, delay: at * 40, easing: "ease-out" }));
  }

  /**
   * Tells taps from drags. A drag begins when the pointer leaves its first cell; `drag` gets that cell and
   * each point since, in fractional cells.
   */
  listen({ tap, drag, drop, cancel }) {
    const on = (type, listener) => this.element.addEventListener(type, listener);
    let press = null;
    let released = -Infinity;
    const release = (event) => {
      if (press?.id !== event.pointerId) return;
      const { cell, dragging } = press;
      [press, released] = [null, event.timeStamp];
      if (event.type !== "pointerup") return dragging && cancel();
      // Not left to the click, which Chrome drops for a tap soon after a swipe.
      return dragging ? drop() : tap(cell);
    };
    on("pointerdown", (event) => {
      const button = event.target.closest("button");
      if (!button || !event.isPrimary || event.button !== 0) return;
      press = { cell: cellOf(button), id: event.pointerId, dragging: false };
      button.setPointerCapture(event.pointerId);
    });
    on("pointermove", (event) => {
      if (press?.id !== event.pointerId) return;
      const point = this.pointAt(event);
      const first = !press.dragging;
      if (first && point.every((value, axis) => Math.abs(value - press.cell[axis]) < 0.7)) return;
      press.dragging = true;
      drag(press.cell, point, first);
    });
    on("pointerup", release);
    on("pointercancel", release);
    // Keyboards and screen readers send a click alone.
    on("keydown", () => (released = -Infinity));
    on("click", (event) => {
      const button = event.target.closest("button");
      if (button && event.timeStamp - released > CLICK_DELAY) tap(cellOf(button));
    });
  }

  pointAt({ clientX, clientY }) {
    const { top, left, width, height } = this.drawing.getBoundingClientRect();
    return [((clientY - top) / height) * this.rows - 0.5, ((clientX - left) / width) * this.columns - 0.5];
  }
}

const cellOf = (button) => button.dataset.cell.split(",").map(Number);
