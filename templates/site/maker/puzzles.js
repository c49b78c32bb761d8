// From a link to a puzzle that is fit to show. Anyone can write a link, so nothing in one is taken on trust.
import { isInside } from "./lay-out.js";
import { LinkError, demand, readLink } from "./link.js";
import { fold, tidy } from "./spelling.js";
import * as strands from "./strands.js";
import * as wordsearch from "./wordsearch.js";

export const GAMES = { strands, wordsearch };
// Links depend on these limits, which may be eased but never tightened.
export const LONGEST_CLUE = 100;
export const LONGEST_DISPLAY = 60;
export const SHORTEST_WORD = 3;

/** `{id, game, difficulty, puzzle}`, with the puzzle as in the published JSON. Throws a LinkError. */
export function openLink(fragment, blocklist) {
  const plan = readLink(fragment);
  const clue = tidy(plan.clue);
  demand(clue.length <= LONGEST_CLUE);
  const entries = plan.entries.map((entry) => {
    const display = tidy(entry.display);
    const { word, foreign } = fold(display, blocklist.alphabet);
    demand(!foreign && word.length >= SHORTEST_WORD && display.length <= LONGEST_DISPLAY);
    return { ...entry, display, word };
  });
  demand(entries.every((inner) => entries.every((outer) => inner === outer || !isInside(inner.word, outer.word))));
  if ([clue, ...entries.flatMap(({ display, word }) => [display, word])].some((text) => blocklist.findIn(text))) {
    throw new LinkError("blocked");
  }
  const { id, game, difficulty } = plan;
  return { id, game, difficulty, puzzle: GAMES[game].open({ ...plan, clue, entries }, blocklist) };
}
