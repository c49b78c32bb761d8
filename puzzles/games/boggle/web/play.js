import { classes, fill, html, set, unseen } from "../../assets/dom.js";
import { Letters } from "../../assets/letters.js";
import { page, t } from "../../assets/page.js";
import { indexIn, spell } from "../../assets/paths.js";
import { play } from "../../assets/player.js";
import { clock, shareBar } from "../../assets/round.js";
import { Tracer } from "../../assets/tracer.js";
import { Boggle } from "./rules.js";

const WARNINGS = [60, 10];
const MOST_TYPED = 40;

/** A key as it stands on the board: É is E, unless the alphabet has it. */
function fold(key) {
  const upper = [...key].length === 1 ? key.toUpperCase() : "";
  const plain = page.letters.includes(upper) ? upper : upper.normalize("NFD").replace(/\p{M}/gu, "");
  return [...plain].every((letter) => page.letters.includes(letter)) ? plain : "";
}

play(Boggle, (round, table) => {
  const { puzzle } = round;
  const { parts } = table;
  const letters = new Letters(parts.board, puzzle.grid);
  const count = () => t("found", { count: round.requiredFound, total: round.required.length });
  const isFound = (entry) => round.found.includes(entry);
  /** Letters from the keyboard. The path follows them, and may change as more come. */
  let typed = "";
  let timeUp = round.lost;
  /** The word whose trail is on show. */
  let traced = null;
  const tracer = new Tracer(letters, table, {
    isOpen: () => round.isOpen,
    refuse: (path) => !round.allows(path) && t("verdict_crossing"),
    submit,
    changed() {
      typed = "";
      traced = null;
      drawBoard();
    },
  });

  function submit(path) {
    typed = "";
    const { verdict, word, points } = round.submit(path);
    const text = t(`verdict_${verdict}`, { word, points, least: puzzle.min_length });
    table.tell(text, points ? "good" : "bad", verdict === "required" && count());
    table.moved();
    if (points) letters.ripple(path);
  }

  function type(text) {
    const path = round.trace(text);
    typed = text;
    traced = null;
    tracer.path = path ?? [];
    if (path) table.spell(spell(puzzle.grid, path));
    else table.tell(t("verdict_no_path", { word: text }), "bad");
    drawBoard();
  }

  function enter() {
    if (tracer.path.length) tracer.submit();
    else if (typed) table.tell(t("verdict_no_path", { word: typed }), "bad");
    typed = "";
  }

  function onKey(event) {
    const letter = fold(event.key);
    if (!round.isOpen) return;
    if (letter) {
      // The focus leaves the tiles and buttons, so that a spare Enter presses nothing.
      parts.board.focus({ preventScroll: true });
      type((typed + letter).slice(0, MOST_TYPED));
    } else if (typed && event.key === "Backspace") {
      type(typed.slice(0, -1));
    } else if (typed && event.key === "Enter") {
      enter();
    } else if (typed && event.key === "Escape") {
      type("");
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  function drawBoard(path = traced?.path ?? tracer.path) {
    letters.paint((cell) => {
      const at = indexIn(path, cell);
      return { look: classes({ head: at >= 0 && at === path.length - 1 }), chosen: at >= 0 };
    });
    letters.draw([[path, "tracing"]]);
  }

  function showTrail(item, entry) {
    tracer.path = [];
    typed = "";
    traced = round.isOpen ? null : entry;
    parts.words.querySelector(".traced")?.classList.remove("traced");
    item.classList.add("traced");
    table.spell(entry.word);
    table.say(`${entry.display}: ${entry.path.map(([row, column]) => t("cell", { row: row + 1, column: column + 1 })).join("; ")}`);
    letters.draw([[entry.path, "tracing"]]);
    if (traced) drawBoard();
    parts.board.scrollIntoView({ block: "nearest" });
  }

  /** Left and right go through the list's trails. */
  function stepThrough({ key }) {
    const items = [...parts.words.querySelectorAll("li:not(.blank)")];
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step) items[items.findIndex((item) => item.matches(".traced")) + step]?.click();
  }

  function chip(entry) {
    const given = !isFound(entry);
    const look = classes({ given, newest: entry === round.found.at(-1) });
    const item = html("li", { class: look }, entry.display, given && unseen(` (${t("not_found")})`));
    item.addEventListener("click", () => showTrail(item, entry));
    item.addEventListener("pointerenter", ({ pointerType }) => pointerType !== "mouse" || tracer.path.length || drawBoard(entry.path));
    item.addEventListener("pointerleave", ({ pointerType }) => pointerType !== "mouse" || drawBoard());
    return item;
  }

  function group(title, entries, blanks) {
    const found = entries.filter(isFound).length;
    const shown = entries.filter((entry) => round.revealed || isFound(entry));
    const blank = () => html("li", { class: "blank", "aria-hidden": true });
    const tally = blanks ? t("of", { count: found, total: entries.length }) : String(found);
    const heading = html("h3", { class: found > 0 && found === entries.length && "done" }, title, " ", html("span", {}, tally));
    const gaps = Array.from({ length: blanks ? entries.length - shown.length : 0 }, blank);
    shown.sort((a, b) => a.display.localeCompare(b.display, page.language));
    return html("div", { hidden: !entries.length && "" }, heading, html("ul", { class: "chips" }, shown.map(chip), gaps));
  }

  function tick() {
    const left = Math.ceil(round.secondsLeft);
    const text = round.lost ? t("carry_on") : round.isTimed ? clock(left) : t("timer");
    if (text !== parts.time.textContent) {
      parts.time.textContent = text;
      if (round.isTimed && WARNINGS.includes(left)) table.say(t("seconds_left", { count: left }));
    }
    set(parts.timer, { "aria-label": round.isTimed && !round.lost && `${t("stop_timer")}, ${text}` });
    if (timeUp === round.lost) return;
    timeUp = round.lost;
    if (!timeUp) return;
    table.tell(t("headline_lost"), "bad");
    table.moved();
  }

  function draw() {
    if (!round.isOpen) tracer.path = [];
    drawBoard();
    parts.count.textContent = count();
    parts.score.textContent = t("points", { count: round.points });
    fill(parts.bar, round.requiredFound / round.required.length);
    parts.words.replaceChildren(
      ...round.groups().map(({ length, entries }) => group(t("letters", { count: length }), entries, true)),
      group(t("bonus_words"), puzzle.words.filter((entry) => !entry.required), false),
    );
    parts.timer.disabled = round.won || round.revealed || Boolean(round.ranOut && !round.lost);
    parts.board.parentElement.classList.toggle("solved", round.revealed);
    if (round.revealed && !traced) parts.readout.replaceChildren(html("span", { class: "message" }, t("pick_a_word")));
    parts.clear.disabled = parts.submit.disabled = !round.isOpen;
    tick();
  }

  function result() {
    const bonus = t("bonus_count", { count: round.found.length - round.requiredFound });
    const detail = [count(), bonus, t("points", { count: round.points })].join(" · ");
    const bar = shareBar(round.requiredFound, round.required.length, "🟪");
    const timed = round.timedResult;
    const stopwatch = timed && `⏱️ ${clock(timed.seconds)}`;
    if (timed?.count === round.found.length) return { detail, lines: [`${bar} ${stopwatch}`, detail] };
    // Words from before or after the timed round are no part of it.
    const against = timed && [stopwatch, t("word_count", timed), t("points", { count: timed.points })].join(" · ");
    return { detail, lines: [round.lost ? bar : `${bar} ${clock(round.seconds)}`, detail, against].filter(Boolean) };
  }

  function toggleTimer() {
    round.toggleTimer();
    table.tell(t(round.isTimed ? "timer_on" : "timer_off"));
    table.moved();
    if (parts.timer.disabled) parts.board.focus({ preventScroll: true });
  }

  /** The timer stands still while this is asked. */
  function askToStop() {
    const stop = html("button", { class: "button primary", id: "stop-timer" }, t("stop_timer"));
    const carryOn = html("button", { class: "button", autofocus: "" }, t("keep_going"));
    const dialog = html(
      "dialog", { "aria-label": t("stop_question"), translate: "yes" },
      html("h2", {}, t("stop_question")), html("p", {}, t("stop_warning")), html("p", { class: "buttons" }, carryOn, stop),
    );
    carryOn.addEventListener("click", () => dialog.close());
    stop.addEventListener("click", () => (dialog.close(), toggleTimer()));
    dialog.addEventListener("close", () => dialog.remove());
    parts.board.parentElement.after(dialog);
    dialog.showModal();
  }

  table.onKey(onKey);
  parts.clear.addEventListener("click", () => type(""));
  parts.submit.addEventListener("click", enter);
  parts.timer.addEventListener("click", () => (round.isTimed && !round.lost ? askToStop() : toggleTimer()));
  parts.words.parentElement.addEventListener("keydown", stepThrough);
  parts.board.tabIndex = -1;
  parts.crossing.textContent = `${t("at_least", { least: puzzle.min_length })} ${t(puzzle.crossing ? "may_cross" : "may_not_cross")}`;
  return { draw, result, tick };
});
