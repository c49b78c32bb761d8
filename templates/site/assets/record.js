// One player's progress and outcomes in one game.
import { readMonth } from "./bucket.js";
import { follow, load, save, trim } from "./storage.js";
import { NO_PUZZLE, currentRun } from "./streaks.js";

const KEPT_PUZZLES = 200;
const LONGEST_OUTAGE = 14;

const progressKey = (game, date) => `${game}:progress:${date}`;

export const loadProgress = (game, date) => load(progressKey(game, date));
export const followProgress = (game, date, changed) => follow(progressKey(game, date), changed);
export const saveProgress = (game, date, progress) => save(progressKey(game, date), progress);
export const trimProgress = (game, date) => trim(progressKey(game, ""), KEPT_PUZZLES, progressKey(game, date));

export function loadHistory(game) {
  const entries = Object.entries(load(`${game}:history`));
  return Object.fromEntries(entries.filter(([date]) => /^\d{4}-\d\d-\d\d$/.test(date) && !isNaN(Date.parse(date))));
}

/** A win stands whatever follows, and a loss gives way to nothing worse. An undefined outcome wipes the day. */
export function recordOutcome(game, date, outcome) {
  const history = loadHistory(game);
  if (history[date] === "lost" && outcome === "revealed") return;
  if (history[date] !== "won" && history[date] !== outcome) save(`${game}:history`, { ...history, [date]: outcome });
}

/** A day whose puzzle was withdrawn, or never came, is not the player's fault. */
export async function excuseGaps(game, latest) {
  for (let days = 0; days < LONGEST_OUTAGE; days++) {
    const history = loadHistory(game);
    const gap = currentRun(history, latest).before;
    if (!Object.keys(history).some((date) => date < gap && history[date] === "won")) return;
    const month = await readMonth(gap);
    if (!month || month.days[gap]?.[game]) return;
    recordOutcome(game, gap, NO_PUZZLE);
  }
}
