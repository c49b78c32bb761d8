// The honeycomb: rows of hexagonal buttons.
import { html, set, svg } from "../../assets/dom.js";
import { t } from "../../assets/page.js";
import { rove } from "../../assets/roving.js";
import { rowsOf } from "./rules.js";

const LONG_PRESS = 450;
const cellOf = (button) => button.dataset.cell.split(",").map(Number);

export const sign = (name) => svg("svg", { class: "sign", "aria-hidden": true }, svg("use", { href: `#${name}` }));

export class Comb {
  buttons = new Map();

  constructor(element, { radius, start }, { press, mark }) {
    this.rows = rowsOf(radius);
    const rows = this.rows.map((row) => html("div", { role: "row" }, row.map((cell) => {
      this.buttons.set(String(cell), html("button", { tabindex: -1, "data-cell": cell }));
      return html("div", { role: "gridcell" }, this.button(cell));
    })));
    set(element, { role: "grid", "aria-label": t("board"), "aria-describedby": "keys" }).append(...rows);
    element.style.setProperty("--across", 2 * radius + 1);
    this.current = rove(element, this.button(start), (button, key) => this.beside(cellOf(button), key));
    this.listen(element, press, mark);
  }

  button(cell) {
    return this.buttons.get(String(cell));
  }

  /** Up and down zigzag, so that each undoes the other, and take the other diagonal at the rim. */
  beside([q, r], key) {
    const odd = r & 1;
    const row = this.rows.find(([first]) => first[1] === r);
    const choices = {
      ArrowLeft: [[q - 1, r]],
      ArrowRight: [[q + 1, r]],
      ArrowUp: [[q + 1 - odd, r - 1], [q + odd, r - 1]],
      ArrowDown: [[q - odd, r + 1], [q - 1 + odd, r + 1]],
      Home: [row[0]],
      End: [row.at(-1)],
    };
    return choices[key]?.map((cell) => this.button(cell)).find(Boolean);
  }

  /** Where a hex is, as a listener would count it. */
  place([q, r]) {
    const row = this.rows.findIndex(([first]) => first[1] === r);
    return t("place", { row: row + 1, count: q - this.rows[row][0][0] + 1, total: this.rows[row].length });
  }

  listen(element, press, mark) {
    let [timer, held] = [0, false];
    const on = (type, listener) => element.addEventListener(type, (event) => {
      const button = event.target.closest("button");
      if (button) listener(cellOf(button), event);
    });
    // Safari on a phone sends no `contextmenu` for a long press, while other browsers send one as well.
    const hold = (cell) => {
      clearTimeout(timer);
      if (!held) mark(cell);
      held = true;
    };
    on("pointerdown", (cell, event) => {
      held = false;
      if (event.pointerType !== "mouse") timer = setTimeout(() => hold(cell), LONG_PRESS);
    });
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => clearTimeout(timer));
    on("contextmenu", (cell, event) => (event.preventDefault(), hold(cell)));
    on("click", (cell, event) => (held && event.detail) || press(cell));
    on("keydown", (cell, event) => {
      held = false;
      if (event.key.toLowerCase() === "m" && !event.ctrlKey && !event.metaKey) mark(cell);
    });
  }
}
