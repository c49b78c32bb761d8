// The days of the week on which a series runs.
import { NO_PUZZLE, shift } from "./streaks.js";

const WEEKDAYS = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"];

/** `days` are those of a series, as in `["sat"]`. Without them it is daily. */
const runsOn = (date, days) => !days || days.includes(WEEKDAYS[new Date(date).getUTCDay()]);

/** The last date up to this one on which a series runs. */
export const lastRunning = (date, days) => WEEKDAYS.map((_, n) => shift(date, -n)).find((day) => runsOn(day, days)) ?? date;

/** A history in which the days off after each of its days are excused. */
export function withDaysOff(history, days) {
  const off = {};
  for (const date of Object.keys(history)) {
    for (let n = 1; n < WEEKDAYS.length && !runsOn(shift(date, n), days); n++) off[shift(date, n)] = NO_PUZZLE;
  }
  return { ...off, ...history };
}
