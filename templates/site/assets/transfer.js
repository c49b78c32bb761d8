// Histories as a short code, to carry streaks to another device.
// `1~en.hex.20270104.w3u1l1~…~checksum`: from each first date, runs of days, each a letter and a length.
import { outranks } from "./standing.js";
import { shift } from "./streaks.js";

const VERSION = "1";
const LETTERS = { won: "w", lost: "l", revealed: "r", none: "n" };
const UNPLAYED = "u";
const OUTCOME_OF = Object.fromEntries(Object.entries(LETTERS).map(([outcome, letter]) => [letter, outcome]));
const PART = /^([\w-]{1,35})\.([\w-]{1,64})\.(\d{4})(\d\d)(\d\d)\.((?:[wlrnu]\d{1,6})+)$/;
const [MOST_CHARACTERS, MOST_DAYS] = [200_000, 100_000];

const daysFrom = (first, date) => (Date.parse(date) - Date.parse(first)) / 86_400_000;
const isDate = (date) => /^\d{4}-\d\d-\d\d$/.test(date) && !isNaN(Date.parse(date));

function checksum(text) {
  let sum = 0;
  for (const letter of text) sum = (Math.imul(sum, 31) + letter.charCodeAt(0)) >>> 0;
  return sum.toString(36);
}

function encodeOne({ language, game, history }) {
  const dates = Object.keys(history).filter((date) => isDate(date) && LETTERS[history[date]]).sort();
  const runs = [];
  dates.forEach((date, at) => {
    const gap = at && daysFrom(dates[at - 1], date) - 1;
    if (gap > 0) runs.push([UNPLAYED, gap]);
    if (runs.at(-1)?.[0] === LETTERS[history[date]]) runs.at(-1)[1] += 1;
    else runs.push([LETTERS[history[date]], 1]);
  });
  return dates.length ? [[language, game, dates[0].replaceAll("-", ""), runs.flat().join("")].join(".")] : [];
}

/** Each of `records` is `{language, game, history}`. Null when they hold nothing. */
export function encode(records) {
  const body = [VERSION, ...records.flatMap(encodeOne)].join("~");
  return body === VERSION ? null : `${body}~${checksum(body)}`;
}

/** The records in a code, or null when it is damaged. */
export function decode(code) {
  if (code.length > MOST_CHARACTERS) return null;
  const [version, ...parts] = code.split("~");
  if (version !== VERSION || parts.pop() !== checksum([version, ...parts].join("~"))) return null;
  const records = [];
  let days = 0;
  for (const part of parts) {
    const [, language, game, year, month, day, runs] = PART.exec(part) ?? [];
    const [first, history] = [`${year}-${month}-${day}`, {}];
    if (!isDate(first)) return null;
    let at = 0;
    for (const [, letter, length] of runs.matchAll(/(\D)(\d+)/g)) {
      if (letter !== UNPLAYED) days += Number(length);
      if (days > MOST_DAYS || at + Number(length) > MOST_DAYS) return null;
      for (let n = 0; letter !== UNPLAYED && n < length; n++) history[shift(first, at + n)] = OUTCOME_OF[letter];
      at += Number(length);
    }
    records.push({ language, game, history });
  }
  return records;
}

/** The days on which `theirs` is better than `ours`. */
export const gains = (ours, theirs) =>
  Object.fromEntries(Object.entries(theirs).filter(([date, outcome]) => outranks(outcome, ours[date])));
