// No input lands on something that the player has not seen: the second half of a double tap, a held key,
// or a finger that was on its way when the page changed.

/** The least time, in milliseconds, in which anyone sees something new and then chooses it. */
const GLANCE = 400;
const CONTROLS = "button, a, summary";

const controlOf = (event) => event.target.closest?.(CONTROLS);
const onShow = () => [...document.querySelectorAll(CONTROLS)].filter((each) => each.getClientRects().length);

function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

export class Guard {
  /** The last press that counted, and the controls that were on show before it took effect. */
  #last = { time: -Infinity, seen: new Map() };
  #changed = { time: -Infinity };
  #pointer = null;
  /** What is left of the press in progress is dropped too. */
  #dropping = false;

  /** Make it before any other listener, since those of one target are called in order. */
  constructor() {
    const on = (type, listener) => addEventListener(type, listener, true);
    on("pointerdown", (event) => {
      const mouse = event.pointerType === "mouse";
      const soon = !mouse && event.timeStamp - this.#last.time < GLANCE;
      this.#pointer = event;
      this.#dropping = this.#isSudden(event, mouse) || (soon && this.#isBlind(event));
      if (this.#dropping) drop(event);
      else if (!mouse) this.#note(event);
    });
    // The system knows a mouse's double click, and tells it only here.
    on("mousedown", (event) => {
      if (this.#pointer?.pointerType !== "mouse") return;
      this.#dropping = event.detail > 1 && this.#isBlind(event);
      if (!this.#dropping) return this.#note(event);
      event.target.dispatchEvent(new PointerEvent("pointercancel", { bubbles: true, pointerId: this.#pointer.pointerId }));
      drop(event);
    });
    for (const type of ["pointerup", "pointercancel"]) on(type, () => (this.#pointer = null));
    for (const type of ["pointerup", "contextmenu"]) on(type, (event) => this.#dropping && drop(event));
    const end = (event) => {
      if (this.#dropping && (event.key || event.detail)) drop(event);
      this.#dropping = false;
    };
    on("click", end);
    on("keyup", end);
    on("keydown", (event) => {
      const { key, repeat, timeStamp } = event;
      if (repeat) return ["Enter", " "].includes(key) && controlOf(event) && drop(event);
      const { seen, time } = this.#last;
      const twice = key === this.#last.key && timeStamp - time < GLANCE && onShow().some((each) => !seen.has(each));
      this.#dropping = (key === "Enter" || key?.length === 1) && (twice || this.#isSudden(event, true));
      if (this.#dropping) drop(event);
      else this.#note(event);
    });
  }

  /** This part of the page has changed by itself. */
  hold(part) {
    this.#changed = { part, time: performance.now() };
  }

  /** Whether the player is in the middle of something. */
  get isBusy() {
    return Boolean(this.#pointer) || performance.now() - this.#last.time < GLANCE;
  }

  #note(event) {
    const control = controlOf(event);
    const seen = new Map(onShow().map((each) => [each, each.textContent]));
    this.#last = { time: event.timeStamp, key: event.key, control, box: control?.getBoundingClientRect(), seen };
  }

  /** A mouse or the keyboard has to be steered to a dialog's button, so that one was seen. */
  #isSudden(event, steered) {
    const { part, time } = this.#changed;
    return performance.now() - time < GLANCE && part.contains(event.target) && !(steered && controlOf(event)?.closest("dialog"));
  }

  /** The control is new or reads otherwise, or something else now stands where the last one stood. */
  #isBlind(event) {
    const { control, box, seen } = this.#last;
    const [target, x, y] = [controlOf(event), event.clientX, event.clientY];
    if (target && seen.get(target) !== target.textContent) return true;
    return Boolean(box) && target !== control && x > box.left && x < box.right && y > box.top && y < box.bottom;
  }
}
