import { animate, classes, fill, html, set } from "../../assets/dom.js";
import { t } from "../../assets/page.js";
import { indexIn, same } from "../../assets/paths.js";
import { play } from "../../assets/player.js";
import { Comb, sign } from "./comb.js";
import { Hex, distance } from "./rules.js";

const SIGNS = { goal: "honey", danger: "wasp" };
const TONES = { goal: "good", danger: "bad", empty: "plain" };
const MARKS = { goal: "🍯", danger: "💥", empty: "▫️" };

play(Hex, (round, table) => {
  const { puzzle } = round;
  const { parts } = table;
  const comb = new Comb(parts.board, puzzle, { press, mark });
  const energy = () => Math.max(0, round.energy);
  let marking = false;
  /** The revealed hex whose distances are drawn on the board. */
  let studied = null;

  function readingsText(cell) {
    const readings = Object.entries(round.readings(cell)).filter(([, count]) => count !== null);
    return readings.map(([name, count]) => t(`${name}_at`, { count })).join(", ");
  }

  function press(cell) {
    if (round.outcome) return;
    if (round.isSeen(cell)) {
      studied = studied && same(studied, cell) ? null : cell;
      table.tell(readingsText(cell));
      return draw();
    }
    if (marking) return mark(cell);
    const verdict = round.step(cell);
    if (!TONES[verdict]) return table.tell(t(`verdict_${verdict}`), "bad");
    studied = null;
    const more = `${readingsText(cell)}. ${t("energy_left", { count: energy() })}`;
    table.tell(t(`verdict_${verdict}`, puzzle.energy), TONES[verdict], more);
    table.moved();
    animate(comb.button(cell), TONES[verdict]);
  }

  function mark(cell) {
    if (round.outcome || round.isSeen(cell)) return;
    round.toggleMark(cell);
    table.tell(t(round.isMarked(cell) ? "marked" : "unmarked"));
    table.moved();
  }

  function face(cell) {
    const kind = round.kindOf(cell);
    if (round.isSeen(cell)) {
      const { danger, goal } = round.readings(cell);
      const reading = (name, icon, count) => count !== null && html("span", { class: `${name} at-${count}` }, sign(icon), count);
      const label = [t(same(cell, puzzle.start) ? "start" : `is_${kind}`), readingsText(cell)];
      const picture = SIGNS[kind] && html("span", { class: "picture" }, sign(SIGNS[kind]));
      const readings = round.won ? [] : [reading("peril", "warning", danger), reading("prize", "honey", goal)];
      return { look: `seen ${kind}`, label, content: [picture, ...readings] };
    }
    if (round.revealed || round.won) {
      const order = round.revealed && indexIn(puzzle.solution, cell) + 1;
      const content = [SIGNS[kind] && html("span", { class: "picture" }, sign(SIGNS[kind])), order > 0 && html("b", {}, order)];
      return { look: `given ${kind}`, label: [t(`is_${kind}`), order && t("solution_step", { count: order })], content };
    }
    const [marked, reach] = [round.isMarked(cell), round.inReach(cell)];
    const label = [t(reach ? "in_reach" : "hidden"), marked && t("marked")];
    return { look: classes({ reach, marked }), label, content: [marked && sign("flag")] };
  }

  /** For a hidden hex, what the studied hex's readings say about it. */
  function ring(cell) {
    if (!studied || round.isSeen(cell)) return same(studied ?? [], cell) ? "studied" : "";
    const { danger, goal } = round.readings(studied);
    const away = distance(studied, cell);
    return classes({ "near-danger": away === danger, "near-goal": away === goal });
  }

  function draw() {
    if (round.outcome) studied = null;
    for (const cell of comb.rows.flat()) {
      const { look, label, content } = face(cell);
      const name = [...label, comb.place(cell)].filter(Boolean).join(", ");
      set(comb.button(cell), { class: `${look} ${ring(cell)}`, "aria-label": name })
        .replaceChildren(html("span", { class: "face" }, content));
    }
    parts.energy.textContent = energy();
    parts.goals.textContent = `${puzzle.goals.length - round.hiddenGoals.length}/${puzzle.goals.length}`;
    parts.dangers.textContent = round.hiddenDangers.length;
    parts.moves.textContent = round.steps.length;
    fill(parts.bar, energy() / puzzle.energy.start);
    set(parts.mark, { "aria-pressed": String(marking), hidden: Boolean(round.outcome) && "" });
    parts.again.hidden = !round.outcome;
  }

  function result() {
    const detail = [t("energy_left", { count: energy() }), t("moves_par", { count: round.steps.length, par: puzzle.par })];
    if (round.practice) detail.push(t("practice"));
    // In a fixed order: the order of play would hint at where things lie.
    const kinds = round.steps.map((cell) => round.kindOf(cell));
    const row = (kind) => MARKS[kind].repeat(kinds.filter((each) => each === kind).length);
    const marks = row("goal") + MARKS.empty.repeat(round.hiddenGoals.length) + row("danger");
    return { detail: detail.join(" · "), lines: [marks, detail.join(" · ")] };
  }

  parts.mark.addEventListener("click", () => {
    marking = !marking;
    table.tell(t(marking ? "marking_on" : "marking_off"));
    draw();
  });
  parts.again.addEventListener("click", () => {
    round.restart();
    marking = false;
    table.tell(t("practice_begins"));
    table.moved();
    comb.button(puzzle.start).focus();
  });
  parts.par.textContent = t("moves", { par: puzzle.par });
  parts.costs.textContent = t("costs", puzzle.energy);
  return { draw, result };
});
