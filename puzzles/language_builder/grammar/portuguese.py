"""Brazilian Portuguese: *tu* and *vós* forms are rare, and the dictionary leaves many plurals to chance.

It has *professores* only as a form of the verb *professorar*, so nouns are inflected here by rule.
"""

from puzzles.language_builder.grammar.common import Grammar, ended

REGULAR = {
    "ar": "o as a amos ais am e es emos eis em ava avas ávamos avam ei aste ou aram ara asse asses ássemos"
    " assem ando ado ada ados adas",
    "er": "o es e emos eis em a as amos am ia ias íamos iam i este eu eram era esse esses êssemos essem"
    " endo ido ida idos idas",
    "ir": "o es e imos is em a as amos am ia ias íamos iam i iste iu iram ira isse isses íssemos issem"
    " indo ido ida idos idas",
}
ON_INFINITIVE = "- ei ás á emos ão ia ias íamos iam es mos em"
PLURALS = {
    "ão": "ões ães ãos",
    "ês": "eses",
    "ás": "ases",
    "iz": "izes ízes",
    "al": "ais",
    "el": "eis éis",
    "il": "is eis",
    "ol": "óis ois",
    "ul": "uis",
    "m": "ns",
    "r": "res",
    "z": "zes",
    "s": "ses",
}
FEMININES = {"ão": "", "ês": "esa", "or": "ora", "o": "a"}
BOOKISH_ZIPF = 2.0
"""Below this, *cantássemos*, *cantaríamos* and *cantarmos* are met only in a grammar."""
FARTHEST_TENSE, FARTHEST_PLURAL = 2.3, 1.5
"""A form under Zipf 2 is far-fetched if it is this many Zipf units rarer than its lemma."""


class Portuguese(Grammar):
    def spell(self, lemma: str) -> set[str]:
        forms = super().spell(lemma)
        others = {prefix + part for prefix, parts in self.irregular_bases(lemma) for part in parts}
        if self._is_verb(lemma):
            if len(forms) <= 1 and lemma[-2:] in REGULAR:
                forms |= ended([lemma[:-2]], REGULAR[lemma[-2:]]) | ended([lemma], ON_INFINITIVE)
            # The dictionary lists an irregular participle as an adjective of its own.
            participles = {form[:-1] for form in others if form.endswith("o")}
            return forms | others | ended(participles, "a os as")
        if not forms or lemma.endswith(("or", "ês")):
            others |= _feminine(lemma)
        if len(forms) > 1 and not lemma.endswith(("or", "ês")):
            return forms.union(others, *map(_plurals, others))
        return forms.union(others, _plurals(lemma), *map(_plurals, others))

    def plain(self, lemma: str) -> set[str]:
        if self._is_verb(lemma) or lemma.endswith(("ão", "s")):  # few of the plurals of -ão are in use
            return set()
        return self.forms(lemma) & _plurals(lemma)

    def usual(self, lemma: str) -> set[str]:
        forms = self.forms(lemma)
        if not self._is_verb(lemma):
            return forms
        rare = {form for form in forms if _is_second_person(form, forms)}
        rare |= {lemma[:-1] + "i", lemma[:-1] + "de"}  # cantai, tende
        for past in (form.removesuffix("ssem") for form in forms if form.endswith("ssem")):
            if past + "ram" in forms:
                rare |= {past + "ra", past + "ste"}
        rare |= {form for form in forms if form.endswith(("áramos", "êramos", "éramos", "íramos", "ôramos"))}
        bookish = {form for form in forms if form.endswith(("ssemos", "ríamos", "rmos"))}
        return forms - rare - {form for form in bookish if self.zipf(form) < BOOKISH_ZIPF}

    def ordinary(self, lemma: str) -> set[str]:
        """Even a plural must occur, and not be lost beside its lemma: *oxigênios* is one only on paper."""
        farthest = FARTHEST_TENSE if self._is_verb(lemma) else FARTHEST_PLURAL
        least = min(BOOKISH_ZIPF, self.zipf(lemma) - farthest)
        return {form for form in self.usual(lemma) if self.zipf(form) > max(least, 0)}

    def _is_verb(self, lemma: str) -> bool:
        if not lemma.endswith(("ar", "er", "ir", "por", "pôr")):
            return False
        if len(forms := self.draft.inflections.get(lemma, set())) > 1:
            return any(form.endswith("ndo") for form in forms)
        return self.has(lemma[:-1] + "ndo", lemma + "ia")


def _is_second_person(form: str, forms: set[str]) -> bool:
    """Such forms end in -s, as otherwise only *cantamos*, participles, and *quis* and *pôs* do."""
    if form.endswith("as"):
        return form[:-2] + "os" not in forms
    return form.endswith("s") and not form.endswith(("os", "ôs", "pus", "quis"))


def _feminine(word: str) -> set[str]:
    ending = next((ending for ending in FEMININES if word.endswith(ending)), "")
    if not FEMININES.get(ending) or word.endswith(("mento", "ismo")):
        return set()
    return {word.removesuffix(ending) + FEMININES[ending]}


def _plurals(word: str) -> set[str]:
    ending = next((ending for ending in PLURALS if word.endswith(ending)), "")
    return ended([word.removesuffix(ending)], PLURALS.get(ending, "s"))
