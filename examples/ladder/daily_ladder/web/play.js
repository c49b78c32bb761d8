// The ladder on the page: its rungs, a keyboard to tap, and the real one.
import { animate, classes, html, set, unseen } from "../../assets/dom.js";
import { page, t } from "../../assets/page.js";
import { play } from "../../assets/player.js";
import { Ladder } from "./rules.js";

const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

play(Ladder, (round, table) => {
  const { parts } = table;
  const { goal, par } = round;
  const score = () => t("steps", { count: round.steps, par });
  let place = 0;

  const tiles = [...goal].map((_, at) => button({}, "", () => pick(at)));
  parts.yours.append(...tiles);
  // A real keyboard types these letters, so they are no stops for Tab.
  parts.keyboard.append(...[...page.letters].map((letter) => button({ tabindex: -1 }, letter, () => change(letter))));
  parts.undo.addEventListener("click", () => move(() => round.undo()));
  parts.hint.addEventListener("click", () => move(() => round.hint()));
  table.onKey((event) => {
    const typed = event.key.toUpperCase();
    const letter = [typed, typed.normalize("NFD").replace(/\p{M}/gu, "")].find((each) => [...page.letters].includes(each));
    if (round.outcome) return;
    if (ARROWS[event.key]) pick((place + ARROWS[event.key] + goal.length) % goal.length);
    else if (event.key === "Backspace") move(() => round.undo());
    else if (letter) change(letter);
    else return;
    event.preventDefault();
  });

  function pick(at) {
    place = at;
    draw();
    tiles[at].focus();
  }

  function change(letter) {
    const word = round.word.slice(0, place) + letter + round.word.slice(place + 1);
    const refusal = round.step(word);
    if (!refusal) return move();
    table.tell(t(`verdict_${refusal}`, { word }), "bad");
    animate(parts.yours, "bad");
  }

  function move(action) {
    action?.();
    table.tell(round.word, "good", score());
    table.moved();
  }

  function rung(word, label = word) {
    const letters = [...goal].map((right, at) => html("b", { class: classes({ right: word[at] === right }), "aria-hidden": true }, word[at]));
    return html("li", { class: "rung", "aria-hidden": !word && "true" }, letters, unseen(label));
  }

  function draw() {
    const over = Boolean(round.outcome);
    const shown = round.revealed ? round.solution : round.climbed.slice(0, over ? undefined : -1);
    const blanks = Array.from({ length: Math.max(par - round.steps - 1, 0) }, () => rung(""));
    parts.climbed.replaceChildren(...shown.map((word) => rung(word)));
    parts.ahead.replaceChildren(...(over ? [] : [...blanks, rung(goal, t("goal", { word: goal }))]));
    tiles.forEach((tile, at) => {
      const letter = (tile.textContent = round.word[at]);
      const label = t("place", { letter, count: at + 1 });
      set(tile, { class: classes({ right: letter === goal[at] }), "aria-pressed": String(at === place), "aria-label": label });
    });
    parts.score.textContent = round.revealed ? t("shortest") : score();
    parts.yours.hidden = parts.tools.hidden = over;
    parts.undo.disabled = !round.steps;
    parts.rungs.scrollTop = parts.rungs.scrollHeight;
  }

  function result() {
    const detail = [score(), round.hints && t("hints_used", { count: round.hints })].filter(Boolean).join(" · ");
    const marks = "🟩".repeat(Math.min(round.steps, par)) + "🟨".repeat(Math.max(round.steps - par, 0));
    return { detail, lines: [marks, detail] };
  }

  if (!round.outcome) table.tell(t("prompt"));
  return { draw, result };
});

function button(attributes, text, press) {
  const element = html("button", attributes, text);
  element.addEventListener("click", press);
  return element;
}
