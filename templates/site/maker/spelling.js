// Typed text, and the letters that it takes on a board. Links depend on these rules, so they may only grow kinder.

const JOINERS = /[\s\-‐‑‒–—'’‘ʼ`´\u00ad\u200b]/;
const UNDECOMPOSED = { Œ: "OE", Æ: "AE", ẞ: "SS", Ø: "O", Ł: "L", Đ: "D" };
/** Controls, lone surrogates, and the marks that are invisible or turn the text around them. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/gu;

export const tidy = (text) => text.replace(/\s/g, " ").replace(UNPRINTABLE, "").normalize("NFC").replace(/ +/g, " ").trim();

/** As `Alphabet.fold`: Straße is STRASSE. `foreign` is the first sign that has no place in the alphabet, if any. */
export function fold(text, alphabet) {
  let word = "";
  let foreign;
  for (const sign of text.normalize("NFC").toUpperCase()) {
    if (alphabet.includes(sign)) word += sign;
    else if (!JOINERS.test(sign)) {
      const plain = UNDECOMPOSED[sign] ?? sign.normalize("NFKD").toUpperCase().replace(/\p{M}/gu, "");
      if (/[\p{L}\p{M}]/u.test(sign) && [...plain].every((letter) => alphabet.includes(letter))) word += plain;
      else foreign ??= sign;
    }
  }
  return { word, foreign };
}

export const reversed = (word) => [...word].reverse().join("");
