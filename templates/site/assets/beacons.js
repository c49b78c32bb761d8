// Counts for `puzzles collect`. Pages load this only when the site has a `collect_url`.
import { page } from "./page.js";

const MOST_BYTES = 16_000;

/** Gives a function that sends one event, and says whether it did. */
export const sender = (address) => (event, more) => {
  if (navigator.globalPrivacyControl) return false;
  const { language, date, game, series = game, revision } = page.document;
  const play = { language, date, series, revision, event, ...more };
  const body = () => JSON.stringify(play);
  while (new Blob([body()]).size > MOST_BYTES && play.found.length) play.found = play.found.slice(0, -20);
  // Not sendBeacon, which would add the player's cookies and the page's address.
  const plainly = { mode: "no-cors", credentials: "omit", referrerPolicy: "no-referrer", keepalive: true };
  fetch(address, { method: "POST", body: body(), ...plainly }).catch(() => {});
  return true;
};
