// What a game's view is handed: the parts of its board.html, and ways to speak to the player.
import { animate, byId, html } from "./dom.js";

const PROSE = ":is(h2, dt, .button, .small, .key, .clue):not([translate])";

export class Table {
  #cleared = new AbortController();

  /** A view calls `moved` after each move, to have it drawn, saved and judged. */
  constructor(moved) {
    this.moved = moved;
    byId("play").replaceChildren(byId("board").content.cloneNode(true));
    // A browser's page translation would rewrite tiles and answers. Only labels and prose are left to it.
    byId("play").setAttribute("translate", "no");
    for (const prose of byId("play").querySelectorAll(PROSE)) prose.setAttribute("translate", "yes");
    const parts = [...byId("play").querySelectorAll("[data-part]")];
    this.parts = Object.fromEntries(parts.map((part) => [part.dataset.part, part]));
  }

  /** For screen readers alone. A new node is read out even when its text is the same. */
  say(text) {
    byId("voice").replaceChildren(html("span", {}, text));
  }

  /** For everyone. The tone is `good`, `bad` or `plain`. */
  tell(text, tone = "plain", more = "") {
    this.say(more ? `${text} – ${more}` : text);
    if (!this.parts.readout) return;
    this.parts.readout.replaceChildren(html("span", { class: `message ${tone}` }, text));
    animate(this.parts.readout, tone);
  }

  /** Shows the letters chosen so far. */
  spell(letters) {
    this.parts.readout.replaceChildren(html("span", { class: "spelling" }, letters));
  }

  /** Hears keys wherever the focus is, for as long as this table is laid. */
  onKey(listener) {
    // Control with Alt is AltGr, which types letters.
    const plain = (event) => !event.metaKey && event.ctrlKey === event.altKey && !document.querySelector("dialog[open]");
    addEventListener("keydown", (event) => plain(event) && listener(event), { signal: this.#cleared.signal, capture: true });
  }

  clear() {
    this.#cleared.abort();
  }
}
