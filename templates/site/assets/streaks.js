// Statistics from a history, which maps dates to outcomes. They count the puzzles' own dates and
// never the clock, so time zones and midnight make no difference.

/** In a history: a day without a puzzle, which neither breaks a streak nor adds to it. */
export const NO_PUZZLE = "none";
export const OUTCOMES = ["won", "lost", "revealed"];

export function shift(date, days) {
  return new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10);
}

/** The wins in a row up to `date`, and the day before them. */
function run(history, date) {
  let wins = 0;
  for (; history[date] === "won" || history[date] === NO_PUZZLE; date = shift(date, -1)) {
    if (history[date] === "won") wins += 1;
  }
  return { wins, before: date };
}

/** The latest day's puzzle is still open, so not having played it yet breaks nothing. */
export const currentRun = (history, latest) => run(history, history[latest] ? latest : shift(latest, -1));

export function statistics(history, latest) {
  const played = Object.keys(history).filter((date) => OUTCOMES.includes(history[date]));
  const won = played.filter((date) => history[date] === "won");
  const ends = won.filter((date) => history[shift(date, 1)] !== "won");
  return {
    played: played.length,
    won: won.length,
    streak: currentRun(history, latest).wins,
    best: Math.max(0, ...ends.map((date) => run(history, date).wins)),
  };
}
