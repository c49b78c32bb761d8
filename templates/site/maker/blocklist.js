// The shipped blocklists. They come as hashes, so that the site serves none of their words.
import { fold } from "./spelling.js";

const PREFIX_HASHES = 1 << 18;
const WORDS = /[\p{L}\p{M}]+/gu;
const HYPHENATED = /[\p{L}\p{M}]+(?:[-‐‑][\p{L}\p{M}]+)+/gu;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;

/** 48 bits, as `word_hash` in maker_words.py. */
function hash(word) {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (const letter of word) {
    low = Math.imul(low ^ letter.codePointAt(0), 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ letter.codePointAt(0), 0x85ebca6b);
  }
  return (high >>> 16) * 2 ** 32 + (low >>> 0);
}

export class Blocklist {
  constructor({ banned, sensitive, beginnings }, alphabet) {
    this.alphabet = alphabet;
    this.banned = new Set(banned);
    this.blocked = new Set([...banned, ...sensitive]);
    this.beginnings = new Set(beginnings);
  }

  bans(word) {
    return this.banned.has(hash(word));
  }

  /** Banned or sensitive. */
  blocks(word) {
    return this.blocked.has(hash(word));
  }

  /** False only when no blocked word begins so. */
  mayBegin(letters) {
    return this.beginnings.has(hash(letters) % PREFIX_HASHES);
  }

  /** The first blocked word that stands whole in a clue or an answer, as it is written there. */
  findIn(text) {
    const seen = text.replace(INVISIBLE, "").normalize("NFKC");
    const parts = seen.match(WORDS) ?? [];
    return [...parts, ...(seen.match(HYPHENATED) ?? []), seen].find((part) => {
      const { word, foreign } = fold(part === seen ? parts.join("") : part, this.alphabet);
      return !foreign && this.blocks(word);
    });
  }
}
