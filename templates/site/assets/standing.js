// A day's result is a record of its own, which later play can only better.

/** Worst first. A day without a puzzle ("none") excuses whatever came of it, short of a win. */
const RANKS = ["revealed", "lost", "none", "won"];

export const outranks = (outcome, other) => RANKS.indexOf(outcome) > RANKS.indexOf(other);

/** Between equal outcomes the higher score stands, and the earlier result if there is no score. */
export function better(kept, next) {
  if (!kept || !next) return kept ?? next;
  return outranks(next.outcome, kept.outcome) || (next.outcome === kept.outcome && next.score > kept.score) ? next : kept;
}

/** Whatever storage holds may be damaged. */
export const asResult = (value) => (RANKS.includes(value?.outcome) && Array.isArray(value.lines) ? value : undefined);
