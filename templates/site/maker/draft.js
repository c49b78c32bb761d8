// What a player has typed: its letters, its words, and what is wrong with it.
import { isInside } from "./lay-out.js";
import { LONGEST_CLUE, LONGEST_DISPLAY, SHORTEST_WORD } from "./puzzles.js";
import { fold, tidy } from "./spelling.js";
import * as strands from "./strands.js";
import * as wordsearch from "./wordsearch.js";

const MOST_WORDS = { strands: 200, wordsearch: 60 };
/** With more, a link of the longest words could pass its limit. */
const MOST_TEXT = 750;
const LONGEST_PHRASE = 3;

/**
 * `problems` stand in the way of a board, and `remarks` do not. Each is `{say, field, ...values}`, where `say` names
 * a string. `job` is what the worker needs, once there are words and no problems.
 */
export function readDraft(typed, blocklist) {
  const { game, size, difficulty } = typed;
  const draft = { problems: [], remarks: [], letters: 0, entries: [] };
  const object = (field, say, values) => draft.problems.push({ field, say, ...values });

  const clue = tidy(typed.clue);
  if (clue.length > LONGEST_CLUE) object("clue", "long_clue", { most: LONGEST_CLUE });
  else if (blocklist.findIn(clue)) object("clue", "blocked", { word: blocklist.findIn(clue) });

  const key = game === "strands" ? tidy(typed.key) : "";
  const listed = separated(typed.words);
  if (listed.length > MOST_WORDS[game]) {
    object("words", "many_words", { count: listed.length, most: MOST_WORDS[game] });
    return draft;
  }
  for (const [display, field] of [...(key ? [[key, "key"]] : []), ...listed.map((text) => [text, "words"])]) {
    const { word, foreign } = fold(display, blocklist.alphabet);
    const blocked = blocklist.findIn(display) ?? (blocklist.blocks(word) && display);
    if (draft.entries.some((entry) => entry.word === word) && !foreign) {
      draft.remarks.push({ field, say: "twice", word: display });
      continue;
    }
    if (display.length > LONGEST_DISPLAY) object(field, "long_word", { word: `${display.slice(0, 20)}…`, most: LONGEST_DISPLAY });
    else if (foreign) object(field, "foreign", { word: display, sign: foreign });
    else if (blocked) object(field, "blocked", { word: blocked });
    else if (word.length < SHORTEST_WORD) object(field, "short_word", { word: display, least: SHORTEST_WORD });
    draft.entries.push({ word, display, field });
    draft.letters += word.length;
  }
  const whole = draft.entries.filter(({ word }) => word.length >= SHORTEST_WORD);
  const nested = whole.flatMap((inner, at) => {
    const outer = whole.find(({ word }, other) => (word.length - inner.word.length || at - other) > 0 && isInside(inner.word, word));
    const say = outer?.word.includes(inner.word) ? "inside" : "inside_backwards";
    return outer ? [{ field: "words", say, word: inner.display, other: outer.display }] : [];
  });
  (game === "strands" ? fitStrands : fitWordSearch)(draft, size, nested, object);
  if (!draft.problems.length && draft.entries.length) {
    draft.job = { game, size, difficulty, clue, entries: draft.entries.map(({ word, display }) => ({ word, display })) };
  }
  return draft;
}

/** A space belongs to its word, as in "ice cream", unless there are many and nothing else divides the list. */
function separated(text) {
  const words = text.split(/[\n,;\t]/).map(tidy).filter(Boolean);
  const spaced = words.length === 1 ? words[0].split(" ") : [];
  return spaced.length > LONGEST_PHRASE ? spaced : words;
}

function fitStrands(draft, size, nested, object) {
  const { rows, columns } = strands.SIZES[size];
  const cells = (draft.cells = rows * columns);
  if (!draft.entries.length) return;
  const key = draft.entries.find(({ field }) => field === "key");
  const words = draft.entries.filter((entry) => entry !== key);
  if (!key) object("key", "no_key");
  else if (key.word.length < columns) object("key", "short_key", { least: columns });
  else if (key.word.length > cells - SHORTEST_WORD) object("key", "long_key", { most: cells - SHORTEST_WORD });
  const fits = key && strands.choose(key, words, cells - key.word.length);
  // With spare words, the two need not both be used.
  (fits ? draft.remarks : draft.problems).push(...nested);
  if (draft.letters < cells) object("count", "too_few", { count: cells - draft.letters });
  else if (draft.letters > cells && key && !fits) object("count", "too_many", { count: draft.letters - cells });
}

function fitWordSearch(draft, size, nested, object) {
  const side = wordsearch.SIZES[size] || wordsearch.MOST_SIDE;
  draft.problems.push(...nested);
  for (const { word, display } of draft.entries) {
    if (word.length > side && display.length <= LONGEST_DISPLAY) object("words", "wider_than_grid", { word: display, most: side });
  }
  if (draft.letters > side * side || draft.entries.map(({ display }) => display).join("").length > MOST_TEXT) object("words", "no_room");
}
