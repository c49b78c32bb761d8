"""Dutch: the dictionary lists tenses and participles as stems of their own, so forms go by spelling rules."""

import math
import re
from collections.abc import Iterator

from puzzles.language_builder.grammar.common import Grammar, ended, last_parts

SEEN_ZIPF = 1.5
"""Below this, a plural is mostly one on paper (*ellenden*), and a verb's bare stem a typing error."""
IN_USE_ZIPF = 2.0
"""A diminutive, a comparative, or a present or declined participle is ordinary from here up."""
RARE_FORM_ZIPF = 3.0
"""So is a form that needs words around it (iets *moois*, dat ik *opbel*) from here up."""
MARGIN = 0.3
"""In Zipf units: twice as common."""
PERSONS = ("ist", "ent", "ant", "loog", "goog", "graaf", "eut", "aut", "ling", "ier", "ioen")
"""Endings after which -e makes a feminine noun."""
SHORTEST_UNMISTAKABLE = 6
"""A shorter word with an ending is often another word (*pa*, *pas*), so the sources must confirm it."""
PARTICLES = re.compile(
    "aaneen|aan|achterna|achterom|achterop|achterover|achteruit|achter|af|bijeen|bij|binnen|buiten|dicht|door|"
    "goed|heen|in|klaar|langs|leeg|los|mee|na|neer|omhoog|omver|om|onder|open|op|over|rond|samen|stil|tegen|"
    "terug|thuis|toe|uiteen|uit|vast|vol|voorbij|voort|vooruit|voor|vrij|weg"
)
UNSTRESSED = ("be", "er", "ge", "her", "ont", "ver")
"""Prefixes that take the place of a participle's *ge*."""
ADJECTIVE_ENDINGS = ("ig", "lijk", "baar", "isch", "loos", "zaam", "ieel", "end")
INFINITIVE = re.compile("([^i]en|[aeouz]ien|ën|gaan|staan|slaan|zijn)$")
SHORT_VOWEL = re.compile(r"(?<![aeiou])[aeiouëï][bdfgklmnprstvz]$|qu[aei][a-z]$")
LONG_VOWEL = re.compile(r"([aeou])\1([^aeiouw])$")
DIAERESIS = str.maketrans("eiu", "ëïü")


class Dutch(Grammar):
    def spell(self, lemma: str) -> set[str]:
        if tenses := self._tenses(lemma):
            return tenses | self._participles(lemma)
        shapes, confirmed = (
            self.listed(_plural_or_declined(lemma) | _diminutives(lemma)),
            self._confirmed(lemma),
        )
        forms = shapes & confirmed
        if len(lemma) >= SHORTEST_UNMISTAKABLE:
            forms |= {form for form in shapes if not self._tenses(form)}
        if self._is_adjective(lemma):
            forms |= _compared(lemma) & confirmed
        return forms | self._irregular_forms(lemma)

    def usual(self, lemma: str) -> set[str]:
        """simplemma is no guide here: it takes many a noun for a form of a verb."""
        least = self._least_of_verb(lemma) or self._least_of_noun_or_adjective(lemma)
        forms = {form for form in self.forms(lemma) if self.zipf(form) >= least.get(form, IN_USE_ZIPF)}
        return {form for form in forms if not self._is_mostly_a_name(form, lemma)}

    def _is_mostly_a_name(self, form: str, lemma: str) -> bool:
        """*Soest* is a form of *soezen*, and owes its frequency to the town."""
        # The dictionary lists many a word in ij- with its two capitals too.
        is_name = form in self.draft.names and not form.startswith("ij")
        return is_name and self.zipf(lemma) < min(RARE_FORM_ZIPF, self.zipf(form) - MARGIN)

    def _least_of_verb(self, verb: str) -> dict[str, float]:
        """From what frequency up each tense is ordinary. Empty for a word that is no verb."""
        if not (least := dict.fromkeys(self._tenses(verb), 0.0)):
            return least
        first_person = self._stems(verb) | {form for form in least if form[-1] in "aeu" and form in verb}
        for form in first_person & least.keys():
            least[form] = RARE_FORM_ZIPF if PARTICLES.match(verb) else SEEN_ZIPF
        return least

    def _least_of_noun_or_adjective(self, word: str) -> dict[str, float]:
        with_e, with_en = ended(_opened(word), "e"), ended(_opened(word), "en")
        least = dict.fromkeys(_plural_or_declined(word) | self._irregular_forms(word), SEEN_ZIPF)
        if self._is_adjective(word):
            return least | dict.fromkeys(with_e, 0.0) | dict.fromkeys([*with_en, word + "s"], RARE_FORM_ZIPF)
        if word.endswith("e") and len(word) > 3 and any(map(self._is_adjective, _closed(word[:-1]))):
            least |= dict.fromkeys(ended([word], "n s"), IN_USE_ZIPF)  # zieken, but not socialen
        if self.forms(word) & with_en and not re.search("(e[lmnr]|aar|eur|[aeiou])$", word):
            least[word + "s"] = RARE_FORM_ZIPF  # des konings, or an English plural: factors
        return least | {form: math.inf if self._is_dative(form, word) else IN_USE_ZIPF for form in with_e}

    def _is_dative(self, form: str, word: str) -> bool:
        """A noun's old -e lives on in phrases only (aan den *lijve*). An adjective's -e is common."""
        is_noun = self.forms(word) & (ended(_opened(word), "en") | _diminutives(word))
        return bool(is_noun) and not word.endswith(PERSONS) and self.zipf(form) < self.zipf(word) - MARGIN

    def _is_adjective(self, word: str) -> bool:
        if not self.listed(ended(_opened(word), "e")):
            return False
        superlative = word.removesuffix("s") + "ste"
        return word.endswith(ADJECTIVE_ENDINGS) or (self.has(superlative) and not self.has(superlative + "n"))

    def _confirmed(self, lemma: str) -> set[str]:
        """What the sources give a word, or the last part of a compound."""
        forms = self.draft.inflections.get(lemma, set()) | self.lemmatised.get(lemma, set())
        for first, last in last_parts(lemma):
            if self.has(first) or self.has(first.removesuffix("s")) or PARTICLES.fullmatch(first):
                forms |= {first + form for form in self.draft.inflections.get(last, ())}
        return forms

    def _irregular_forms(self, lemma: str) -> set[str]:
        return {
            first + form
            for first, forms in self.irregular_bases(lemma)
            if not _is_infinitive(lemma) and (not first or len(lemma) >= SHORTEST_UNMISTAKABLE)
            for form in forms
        }

    def _stems(self, verb: str) -> set[str]:
        """Spelling does not show the stress (*wandelen*, *verdelen*), so the list decides."""
        if verb.endswith(("aan", "doen", "zien", "zijn")):
            return set()
        stems = _closed(verb[:-2])
        return {stem for stem in stems if self.has(stem.removesuffix("t") + "t") or self._weak_past(stem)}

    def _weak_past(self, stem: str) -> set[str]:
        pasts = (past for past in ended([stem], "de te") if self.has(past, past + "n"))
        return {past for past in pasts if past.endswith("de") or stem[-1] in "tkfshpxc"}

    def _tenses(self, verb: str) -> set[str]:
        """The present, the past and the past participle. Empty for a word that is no verb."""
        if not _is_infinitive(verb):
            return set()
        forms = {first + part for first, parts in self._strong(verb) for part in parts[:2] + parts[3:]}
        if not (forms or self.has(verb + "d") or self.has(verb + "de")):
            return set()
        for stem in self._stems(verb):
            forms |= {stem, stem.removesuffix("t") + "t"} | ended(self._weak_past(stem), "- n")
        return forms and forms | self._past_participles(verb)

    def _past_participles(self, verb: str) -> set[str]:
        found = set()
        for first, parts in self._strong(verb):
            found.add(first + parts[2])
            if first and not self.has(first + parts[2]):
                found.add(first + parts[2].removeprefix("ge"))
        for stem in self._stems(verb):
            for past in self._weak_past(stem):
                bare = stem if stem[-1] == past[-2] else past[:-1]
                cuts = [0, *(at for at in range(2, len(verb) - 3) if self.has(verb[at:]))]
                with_ge = self.listed(bare[:at] + form for at in cuts for form in _with_ge(bare[at:]))
                found |= with_ge or {bare}
        return self.listed(found)

    def _participles(self, verb: str) -> set[str]:
        """*Werkend*, *werkende* and *gewerkte*."""
        past = (form for form in self._past_participles(verb) if not form.endswith("en"))
        return ended([verb], "d de") | ended([stem for form in past for stem in _opened(form)], "e")

    def _strong(self, verb: str) -> Iterator[tuple[str, list[str]]]:
        """*Opeten* is a compound of *eten*, and *zweten* is not."""
        for first, parts in self.irregular_bases(verb):
            is_prefix = not first or first.endswith(UNSTRESSED) or PARTICLES.fullmatch(first)
            if self.has(first + parts[1]) and (is_prefix or self.has(first + parts[2])):
                yield first, parts
                return


def _is_infinitive(word: str) -> bool:
    return len(word) > 3 and bool(INFINITIVE.search(word))


def _opened(word: str) -> set[str]:
    """How a word may be spelled before a vowel: *boom* is *bom-*, *bom* is *bomm-*, and *huis* is *huiz-*."""
    if SHORT_VOWEL.search(word):
        may_be_unstressed = len(re.findall("[aeiouyëï]+", word)) > 1
        return {word + word[-1], word} if may_be_unstressed else {word + word[-1]}
    stem = LONG_VOWEL.sub(r"\1\2", word)
    if word.endswith("ieel"):
        stem = word[:-3] + "ël"
    return {stem, stem[:-1] + {"f": "v", "s": "z"}.get(stem[-1], stem[-1])}


def _closed(base: str) -> set[str]:
    """How an infinitive without its *-en* may be spelled alone: *bakk-* is *bak*, and *lez-* is *lees*."""
    if base[-1] == base[-2] and base[-1] not in "aeiou":
        return {base[:-1]}
    stem = base[:-1] + {"v": "f", "z": "s"}.get(base[-1], base[-1])
    if re.search("[^aeiou]i$", stem):
        return {stem + "e"}
    if stem.endswith(("ër", "uer")):  # kopiëren, creëren, evalueren
        return {stem[:-2] + "eer", stem[:-1] + "er"}
    if not SHORT_VOWEL.search(stem) or stem[-2] in "iï":
        return {stem}
    long = stem[:-1] + stem[-2:]
    return {long, stem} if stem[-2] in "eo" and re.search("[aeiouy]", stem[:-2]) else {long}


def _with_ge(stem: str) -> set[str]:
    return {"ge" + stem, "ge" + stem[0].translate(DIAERESIS) + stem[1:]}


def _plural_or_declined(word: str) -> set[str]:
    if word.endswith("heid"):
        return {word[:-3] + "eden"}
    if word.endswith("e"):
        return ended([word], "s n ën")
    latin = {word[:-2] + ending for end, ending in (("um", "a"), ("us", "i")) if word.endswith(end)}
    return ended(_opened(word), "e en") | {word + "s"} | latin


def _diminutives(word: str) -> set[str]:
    stems = {word + "t", word + "p", word + "et", word + word[-1] + "et", word + word[-1] + "t"}
    if word[-1] in "bcdfghkpstx":
        stems = {word, word + "et", word + word[-1] + "et", word[:-1] + "k" if word.endswith("ing") else word}
    return ended(stems, "je jes")


def _compared(word: str) -> set[str]:
    comparatives = {word + "der"} if word.endswith("r") else ended(_opened(word), "er")
    return ended(comparatives, "- e") | ended([word.removesuffix("s")], "st ste")
