"""English goes by spelling rules and irregular.txt. simplemma errs too often (*opera*, *opus*)."""

import re

from puzzles.language_builder.grammar.common import Grammar, ended

EVERYDAY = 4
"""The level of SCOWL's size 50."""
PREFIXES = {"", "be", "for", "in", "mis", "re", "un", "up"}
DOUBLES = re.compile("([^aeiou]|qu|^)[aeiou][^aeiouwxy]$")
CONSONANT_Y = re.compile("[^aeiou]y$")


class English(Grammar):
    def spell(self, lemma: str) -> set[str]:
        forms = _with_s(lemma) | self._irregular(lemma) | self._compared(lemma)
        past, going = ended(_stems(lemma), "ed"), self.listed(_with_ing(lemma))
        if self._irregular(lemma):
            return forms | going | (past if self._also_regular(lemma) else set())
        # Neither alone makes a verb: HERRING is no form of HER.
        return forms | going | past if going and self.listed(past) else forms

    def family(self, lemma: str) -> set[str]:
        return self.forms(lemma)

    def lemmas(self) -> set[str]:
        return {*self.draft.levels, *self.irregular}

    def ordinary(self, lemma: str) -> set[str]:
        """SCOWL lists a verb's endings for many a noun (*saunaed*), and these lie far behind their lemma."""
        levels, zipf = self.draft.levels, self.zipf(lemma)
        regular = _with_s(lemma) | _with_ing(lemma) | ended(_stems(lemma), "ed")

        def in_use(form: str) -> bool:
            if levels[form] <= EVERYDAY:
                too_rare_to_tell = zipf < 3.3 and form in regular
                return form in self.draft.featurable and (too_rare_to_tell or common(form))
            return levels[form] <= levels.get(lemma, 0) and common(form)

        def common(form: str) -> bool:
            return self.zipf(form) >= max(1.5, zipf - 3)

        forms = (self.listed(regular) | self.forms(lemma)) - self.judged.get("unknown", set())
        return set(filter(in_use, forms))

    def plain(self, lemma: str) -> set[str]:
        return _with_s(lemma) & self.ordinary(lemma)

    def _irregular(self, lemma: str) -> set[str]:
        for prefix, parts in self.irregular_bases(lemma):
            if prefix in PREFIXES or self.has(prefix):
                return {prefix + part for part in parts}
        return set()

    def _also_regular(self, lemma: str) -> bool:
        """*Burned* stands beside *burnt*, but *seed* and *singed* belong to other words."""
        return not any(self.has(lemma + end) for end in ("e", "ds"))

    def _compared(self, lemma: str) -> set[str]:
        """Only a superlative in use shows that -er is a comparative, as it is not in *baker*."""
        stems = (stem for stem in _stems(lemma) if self.has(stem + "er") and self.zipf(stem + "est"))
        return ended((stem for stem in stems if self.draft.levels.get(stem + "est", 9) <= EVERYDAY), "er est")


def _with_s(word: str) -> set[str]:
    if CONSONANT_Y.search(word):
        return {word[:-1] + "ies"}
    if word.endswith(("s", "x", "z", "sh")):
        return {word + "es", word + word[-1] + "es"} if DOUBLES.search(word) else {word + "es"}
    return ended([word], "s es" if word.endswith(("o", "ch")) else "s")


def _stems(word: str) -> list[str]:
    """As the word stands before -ed, -er and -est."""
    if word.endswith("e"):
        return [word[:-1]]
    if word.endswith("c"):
        return [word, word + "k"]
    if CONSONANT_Y.search(word):
        return [word[:-1] + "i"]
    if not DOUBLES.search(word):
        return [word]
    return [word + word[-1]] if len(re.findall("[aeiouy]+", word)) == 1 else [word, word + word[-1]]


def _with_ing(word: str) -> set[str]:
    if word.endswith("ie"):
        return {word[:-2] + "ying"}
    if word == "be" or word.endswith(("ee", "oe", "ye")) or CONSONANT_Y.search(word):
        return {word + "ing"}
    return ended(_stems(word), "ing")
