import { animate, classes, html, set, unseen } from "../../assets/dom.js";
import { page, t } from "../../assets/page.js";
import { play } from "../../assets/player.js";
import { Lexagons } from "./rules.js";
import { drawTree } from "./tree.js";

const spaced = (letters) => [...letters].join(" ");
const titleOf = ({ name }) => page.strings[`mode_${name}`] ?? name;
const markOf = (level) => (level.entry ? (level.entry.points === 10 ? "⭐" : "🟩") : level.isOver ? "❌" : "▫️");

play(Lexagons, (round, table) => {
  const { parts } = table;
  const resume = () => (round.mode.isOver ? round.mode.levels.length - 1 : round.mode.next);
  let at = resume();
  /** The level whose word has just won the day, with more levels to come. */
  let winner = null;
  const level = () => round.mode.levels[at];
  const isShown = () => level().isOver || round.mode.revealed;
  const nextMode = () => round.modes.find((mode) => !mode.isOver && !mode.revealed);

  function prompt() {
    const { entry, isOver, letters, least } = level();
    if (entry) return `${t("grew", { word: entry.display, count: entry.points })} ${level() === winner ? t("day_won") : ""}`.trim();
    if (isOver) return t("tricked", { letters });
    return round.mode.revealed ? t("solution_shown") : t("prompt", { least });
  }

  /** After a move the focus goes where play goes on, since the button that had it is gone. */
  function carryOn() {
    table.moved();
    table.say(`${parts.level.textContent}. ${spaced(level().letters)}. ${prompt()}`);
    const onward = parts.offers.firstChild ?? (parts.next.hidden ? parts.levels.children[at] : parts.next);
    onward.focus({ preventScroll: true });
  }

  function choose(chunk) {
    const { won } = round;
    level().choose(chunk);
    if (round.won && !won && !round.mode.isOver) winner = level();
    carryOn();
    animate(parts.grown, level().isOver && !level().entry ? "bad" : "good");
  }

  function switchTo(mode) {
    round.mode = mode;
    at = resume();
  }

  function next() {
    if (round.mode.revealed && at + 1 < round.mode.levels.length) at += 1;
    else switchTo(round.mode.isOver || round.mode.revealed ? nextMode() : round.mode);
    carryOn();
  }

  /** Buttons are kept between drawings, so that the focus stays on them. */
  function buttons(holder, count, pressed) {
    while (holder.children.length > count) holder.lastChild.remove();
    while (holder.children.length < count) {
      const index = holder.children.length;
      holder.appendChild(html("button")).addEventListener("click", () => pressed(index));
    }
    return [...holder.children];
  }

  function drawModes() {
    const pressed = (index) => (switchTo(round.modes[index]), table.moved());
    buttons(parts.modes, round.modes.length, pressed).forEach((button, index) => {
      const mode = round.modes[index];
      const standing = html("small", {}, mode.won && "✓ ", t("of", { count: mode.grown, total: mode.levels.length }));
      set(button, { "aria-pressed": String(mode === round.mode) }).replaceChildren(titleOf(mode), " ", standing);
    });
  }

  function drawLevels() {
    const { levels, revealed, next: open } = round.mode;
    buttons(parts.levels, levels.length, (index) => ((at = index), draw())).forEach((button, index) => {
      const { entry, isOver } = levels[index];
      const state = entry ? t("points", { count: entry.points }) : isOver && t("trick");
      button.textContent = entry ? "✓" : isOver ? "✕" : index + 1;
      button.disabled = !isOver && !revealed && index !== open;
      set(button, {
        class: entry ? "word" : isOver && "trick",
        "aria-current": index === at && "step",
        "aria-label": [t("level", { count: index + 1, total: levels.length }), state].filter(Boolean).join(", "),
      });
    });
  }

  function drawStage() {
    const { start, letters, least, entry, isOver, offers, chunks } = level();
    const newest = letters.length - (chunks.at(-1)?.length ?? 0);
    const tiles = Array.from({ length: isOver ? letters.length : Math.max(least, letters.length + 1) }, (_, index) => {
      const look = classes({ start: index < start.length, empty: !letters[index], newest: index >= newest && letters[index] });
      return html("span", { class: look }, letters[index]);
    });
    const look = classes({ grown: true, word: entry, trick: isOver && !entry });
    set(parts.grown, { class: look, "aria-label": spaced(letters) }).replaceChildren(...tiles);
    parts.grown.style.setProperty("--tiles", tiles.length);
    parts.prompt.textContent = prompt();
    parts.offers.hidden = isShown();
    parts.offers.replaceChildren(...(isShown() ? [] : offers).map((chunk, index) => {
      const attributes = { "data-chunk": chunk, "aria-label": spaced(chunk), "aria-keyshortcuts": index + 1 };
      const button = html("button", attributes, html("span", {}, chunk));
      button.addEventListener("click", () => choose(chunk));
      return button;
    }));
  }

  function drawAfterwards() {
    const { mode } = round;
    const within = mode.revealed ? at + 1 < mode.levels.length : !mode.isOver;
    parts.next.hidden = !isShown() || (!within && !nextMode());
    parts.next.textContent = within || !nextMode() ? t("next_level") : t("play_mode", { mode: titleOf(nextMode()) });
    parts.afterwards.hidden = !isShown();
    const words = isShown() ? [...level().words].sort((a, b) => b.points - a.points) : [];
    parts.words.replaceChildren(...words.map((entry) => html(
      "li", { class: entry === level().entry ? "newest" : "given" },
      entry.display, " ", html("b", {}, `+${entry.points}`), entry === level().entry && unseen(` (${t("your_word")})`),
    )));
    parts.tree.replaceChildren(isShown() ? drawTree(level().tree()) : "");
  }

  function draw() {
    parts.level.textContent = t("level", { count: at + 1, total: round.mode.levels.length });
    parts.score.textContent = t("points", { count: round.mode.points });
    drawModes();
    drawLevels();
    drawStage();
    drawAfterwards();
  }

  function result() {
    const ended = round.modes.filter((mode) => mode.won || mode.isOver || mode.revealed);
    // The day's result is its best mode's, whichever is being played.
    const [mode = round.mode] = [...ended].sort((a, b) => b.won - a.won || (!a.won && b.isOver - a.isOver) || b.points - a.points);
    const standing = (each) => `${titleOf(each)}: ${t("points", { count: each.points })}`;
    const words = t("words_grown", { count: mode.grown, total: mode.levels.length, needed: mode.needed });
    return {
      detail: `${standing(mode)} · ${words}`,
      lines: ended.flatMap((each) => [standing(each), each.levels.map(markOf).join("")]),
    };
  }

  parts.next.addEventListener("click", next);
  parts.offers.addEventListener("keydown", ({ key, target }) => {
    const sideways = { ArrowLeft: target.previousSibling, ArrowRight: target.nextSibling };
    sideways[key]?.focus();
  });
  table.onKey(({ key, repeat }) => /^[1-9]$/.test(key) && !repeat && parts.offers.children[key - 1]?.click());
  return { draw, result };
});
