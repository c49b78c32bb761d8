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
  const letters = new Letters(parts.board, puzzle.grid);
  const listed = [...puzzle.words].sort((a, b) => a.display.localeCompare(b.display, page.language));
  const count = () => t("found", { count: round.found.length, total: puzzle.words.length });
  const pen = (entry) => `pen-${round.found.indexOf(entry) % PENS}`;
  const place = ([row, column]) => t("cell", { row: row + 1, column: column + 1 });
  let line = [];

  function mark(cells) {
    if (String(cells) === String(line)) return;
    line = cells;
    table.spell(spell(puzzle.grid, line));
    drawBoard();
  }

  function submit() {
    const cells = line;
    if (cells.length < 2) return mark([]);
    line = [];
    const { verdict, entry } = round.submit(cells);
    const word = entry?.display ?? spell(puzzle.grid, cells);
    const found = verdict === "found";
    table.tell(t(`verdict_${verdict}`, { word }), found ? "good" : "bad", found && count());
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
      return {
        look: classes({ hinted }),
        chosen: indexIn(line, cell) >= 0,
        notes: [...owners.map(({ display }) => t("part_of", { word: display })), hinted && t("hint")],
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
  }

  function result() {
    const detail = [count(), t("hints_used", { count: round.hinted.length }), clock(round.seconds)].join(" · ");
    return { detail, lines: [shareBar(round.found.length, puzzle.words.length, "🟧"), detail] };
  }

  letters.listen({
    tap: (cell) => round.outcome || tap(cell),
    drag: (start, point) => round.outcome || mark(lineTowards(puzzle.grid, start, point)),
    drop: submit,
    cancel: () => mark([]),
  });
  parts.board.addEventListener("keydown", ({ key }) => ["Escape", "Backspace"].includes(key) && mark([]));
  parts.board.addEventListener("keyup", ({ key, target }) => {
    if (!line.length || !/^(Arrow|Home|End|Page)/.test(key)) return;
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
  parts.clue.hidden = !puzzle.theme;
  return { draw, result };
});
