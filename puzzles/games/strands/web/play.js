import { classes, fill, html, set, unseen } from "../../assets/dom.js";
import { Letters } from "../../assets/letters.js";
import { t } from "../../assets/page.js";
import { indexIn } from "../../assets/paths.js";
import { play } from "../../assets/player.js";
import { clock } from "../../assets/round.js";
import { Tracer } from "../../assets/tracer.js";
import { HINT_PRICE, SHORTEST, Strands } from "./rules.js";

const TONES = { spangram: "good", theme: "good", bonus: "plain" };

play(Strands, (round, table) => {
  const { puzzle } = round;
  const { parts } = table;
  const letters = new Letters(parts.board, puzzle.grid);
  const tracer = new Tracer(letters, table, { isOpen: () => !round.outcome, submit, changed: drawBoard });
  const count = () => t("found", { count: round.found.length, total: round.entries.length });
  const kind = (entry) => (entry === puzzle.spangram ? "spangram" : "theme");
  const owed = () => Math.max(0, HINT_PRICE - round.credit);

  /** The words on show: those found, and the rest once the solution is asked for. */
  const shown = () => [
    ...round.found,
    ...(round.revealed ? round.missing : []).map((entry) => ({ entry, path: entry.path, given: true })),
  ];

  function submit(path) {
    const { verdict, word } = round.submit(path);
    const hint = owed() ? t("hint_needs", { count: owed() }) : t("hint_ready");
    const more = { spangram: count(), theme: count(), bonus: hint }[verdict];
    table.tell(t(`verdict_${verdict}`, { word, least: SHORTEST }), TONES[verdict] ?? "bad", more);
    table.moved();
    if (TONES[verdict]) letters.ripple(path);
  }

  function hint() {
    if (round.outcome) return;
    const entry = round.hint();
    if (!entry) return table.tell(owed() ? t("hint_needs", { count: owed() }) : t("no_more_hints"));
    const ordered = round.hintsOn(entry) > 1;
    const cells = ordered ? entry.path : [...entry.path].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    const places = cells.map(([row, column]) => `${puzzle.grid[row][column]}, ${t("cell", { row: row + 1, column: column + 1 })}`);
    table.tell(t(ordered ? "hint_order" : "hint_letters"), "plain", places.join("; "));
    table.moved();
  }

  function drawBoard() {
    const words = shown();
    const hinted = round.outcome ? [] : round.missing.filter((entry) => round.hintsOn(entry));
    letters.paint((cell) => {
      const owner = words.find(({ path }) => indexIn(path, cell) >= 0)?.entry;
      const hint = hinted.find(({ path }) => indexIn(path, cell) >= 0);
      const order = hint && round.hintsOn(hint) > 1 && indexIn(hint.path, cell) + 1;
      const at = indexIn(tracer.path, cell);
      return {
        look: classes({ [kind(owner)]: owner, hinted: hint, head: at >= 0 && at === tracer.path.length - 1 }),
        chosen: at >= 0,
        notes: [owner && t("part_of", { word: owner.display }), hint && `${t("hint")} ${order || ""}`],
        order,
      };
    });
    letters.draw([...words.map(({ entry, path }) => [path, kind(entry)]), [tracer.path, "tracing"]]);
  }

  function draw() {
    if (round.outcome) tracer.path = [];
    drawBoard();
    parts.count.textContent = count();
    fill(parts.bar, round.found.length / round.entries.length);
    parts.found.replaceChildren(...shown().map(({ entry, given }) => html(
      "li", { class: classes({ [kind(entry)]: true, given }) },
      entry.display, entry === puzzle.spangram && unseen(` (${t("key_word")})`), given && unseen(` (${t("not_found")})`),
    )));
    parts.bonus.textContent = round.bonus.length ? t("bonus_list", { words: round.bonus.join(", ") }) : t("bonus_none");
    const meter = Array.from({ length: HINT_PRICE }, (_, at) => html("i", { class: at < round.credit && "full" }));
    parts.meter.replaceChildren(...meter);
    set(parts.hint, {
      class: classes({ button: true, hint: true, ready: !owed() }),
      "aria-label": `${t("hint")}: ${owed() ? t("hint_needs", { count: owed() }) : t("hint_ready")}`,
    });
    for (const name of ["hint", "clear", "submit"]) parts[name].disabled = Boolean(round.outcome);
  }

  function result() {
    const marks = round.found.map(({ entry }) => "💡".repeat(round.hintsOn(entry)) + (kind(entry) === "theme" ? "🔵" : "⭐"));
    const detail = [count(), t("hints_used", { count: round.hints.length }), clock(round.seconds)].join(" · ");
    return { detail, lines: [marks.join("") + "▫️".repeat(round.missing.length), detail] };
  }

  parts.theme.textContent = puzzle.theme ?? "";
  (parts.label ?? parts.theme.parentElement).hidden = !puzzle.theme;
  parts.hint.addEventListener("click", hint);
  return { draw, result };
});
