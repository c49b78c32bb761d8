import { classes, fill, html, svg, unseen } from "../../assets/dom.js";
import { Letters } from "../../assets/letters.js";
import { page, t } from "../../assets/page.js";
import { indexIn, same, spell } from "../../assets/paths.js";
import { play } from "../../assets/player.js";
import { clock, shareBar } from "../../assets/round.js";
import { WordSearch, lineBetween, lineTowards } from "./rules.js";

const PENS = 6;
const COMPASS = ["E", "SE", "S", "SW", "W", "NW", "N", "NE"];

function arrow(direction) {
  const shaft = svg("path", { d: "M4 12h16m-6-6l6 6-6 6", transform: `rotate(${45 * COMPASS.indexOf(direction)} 12 12)` });
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", role: "img", "aria-label": t(`direction_${direction}`) }, shaft);
}

play(WordSearch, (round, table) => {
  const { puzzle } = round;
  const { parts } = table;
  const { outside = [], message } = puzzle;
  const letters = new Letters(parts.board, puzzle.grid, outside);
  const inside = (cells) => cells.filter((cell) => indexIn(outside, cell) < 0);
  const secret = () => (round.outcome && message ? t("message_is", message) : "");
  const listed = [...puzzle.words].sort((a, b) => a.display.localeCompare(b.display, page.language));
  const count = () => t("found", { count: round.found.length, total: puzzle.words.length });
  const pen = (entry) => `pen-${round.found.indexOf(entry) % PENS}`;
  const place = ([row, column]) => t("cell", { row: row + 1, column: column + 1 });
  let line = [];

  function mark(cells) {
    if (String(inside(cells)) === String(line)) return;
    line = inside(cells);
    table.spell(spell(puzzle.grid, line));
    drawBoard();
  }

  function submit() {
    const cells = inside(line);
    if (cells.length < 2) return mark([]);
    line = [];
    const { verdict, entry } = round.submit(cells);
    const word = entry?.display ?? spell(puzzle.grid, cells);
    const found = verdict === "found";
    table.tell(t(`verdict_${verdict}`, { word }), { found: "good", inside: "plain" }[verdict] ?? "bad", found && `${count()} ${secret()}`.trim());
    table.moved();
    if (found) letters.ripple(entry.path);
  }

  function tap(cell) {
    const chosen = line.length && lineBetween(line[0], cell);
    if (chosen) {
      line = chosen.length > 1 ? chosen : line.slice(0, 1);
      return submit();
    }
    mark([cell]);
    table.tell(t("now_the_end"));
  }

  function drawBoard() {
    const given = round.revealed ? round.missing : [];
    const hint = !round.outcome && round.hint;
    letters.paint((cell) => {
      const owners = [...round.found, ...given].filter(({ path }) => indexIn(path, cell) >= 0);
      const hinted = hint && same(hint.path[0], cell);
      const spells = secret() && indexIn(message.cells, cell) >= 0;
      return {
        look: classes({ hinted, spells }),
        chosen: indexIn(line, cell) >= 0,
        notes: [...owners.map(({ display }) => t("part_of", { word: display })), hinted && t("hint"), spells && t("hidden_message")],
      };
    });
    letters.draw([
      ...round.found.map((entry) => [entry.path, pen(entry)]),
      ...given.map(({ path }) => [path, "given"]),
      [line, "tracing"],
    ]);
  }

  function item(entry) {
    const found = round.found.includes(entry);
    const where = t("from_to", { from: place(entry.path[0]), to: place(entry.path.at(-1)) });
    const note = found ? t("is_found") : round.revealed && where;
    const look = classes({ found, [pen(entry)]: found, hinted: entry === round.hint });
    return html("li", { class: look }, html("span", {}, entry.display), note && unseen(`, ${note}`));
  }

  function draw() {
    if (round.outcome) line = [];
    drawBoard();
    parts.count.textContent = count();
    fill(parts.bar, round.found.length / puzzle.words.length);
    parts.words.replaceChildren(...listed.map(item));
    parts.hint.disabled = Boolean(round.outcome);
    // A publisher's own board may lack these parts. The result has the message too.
    if (!message || !parts.message) return;
    parts.message.textContent = round.outcome ? message.text : "";
    parts.message.parentElement.hidden = !round.outcome;
    parts.teaser.hidden = Boolean(round.outcome);
  }

  function result() {
    const detail = [count(), t("hints_used", { count: round.hinted.length }), clock(round.seconds)].join(" · ");
    // The message is the prize, so it is not shared.
    return { detail: `${secret()}\n${detail}`.trim(), lines: [shareBar(round.found.length, puzzle.words.length, "🟧"), detail] };
  }

  letters.listen({
    tap: (cell) => round.outcome || tap(cell),
    drag: (start, point) => round.outcome || mark(lineTowards(puzzle.grid, start, point)),
    drop: submit,
    cancel: () => mark([]),
  });
  parts.board.addEventListener("keydown", ({ key }) => ["Escape", "Backspace"].includes(key) && mark([]));
  parts.board.addEventListener("keyup", ({ key, target }) => {
    if (!line.length || !target.dataset.cell || !/^(Arrow|Home|End|Page)/.test(key)) return;
    mark(lineBetween(line[0], target.dataset.cell.split(",").map(Number)) ?? line.slice(0, 1));
  });
  parts.hint.addEventListener("click", () => {
    const { display, path } = round.takeHint();
    table.tell(t("hint_start", { word: display }), "plain", place(path[0]));
    table.moved();
  });
  // A board too wide for the screen is scrolled by finger, and played by tapping.
  const scroller = parts.board.parentElement;
  const fit = () => parts.board.classList.toggle("wide", scroller.scrollWidth > scroller.clientWidth);
  new ResizeObserver(fit).observe(scroller);
  parts.theme.textContent = puzzle.theme ?? "";
  parts.directions.append(...(puzzle.directions ?? COMPASS).map(arrow));
  parts.board.classList.toggle("shaped", outside.length > 0);
  parts.clue.hidden = !puzzle.theme;
  return { draw, result };
});
