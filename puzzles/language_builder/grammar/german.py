"""German: the dictionary lists tenses and participles as stems of their own, so verbs go by rule."""

from collections.abc import Iterator

from puzzles.language_builder.grammar.common import Grammar, ended, last_parts

ADJECTIVE = "e em en er es"
IN_USE_ZIPF = 2.0
"""A genitive, a comparative or a declined participle is ordinary from here up."""
RARE_TENSE_ZIPF = 3.0
"""So is a subjunctive (*wäre*) or a past tense in the second person (*warst*) from here up."""


class German(Grammar):
    def spell(self, lemma: str) -> set[str]:
        forms = super().spell(lemma)
        if not lemma.islower():
            forms = self._declined(lemma, self.draft.inflections) | forms
            return forms | {form.lower() for form in forms if not self.has(form)}  # Fluten is a verb too
        if tenses := self._tenses(lemma):
            past = {form for form in tenses if form.endswith("te")}
            forms |= tenses | ended(past, "st t") | ended(self._participles(lemma), f"- {ADJECTIVE}")
            forms |= ended([_stem(lemma)], "- est et")
            for prefix, (_, preterite, _participle) in self._strong(lemma):
                subjunctive = prefix + _umlauted(preterite).removesuffix("e")
                forms |= ended([prefix + preterite], "st est t et") | ended([subjunctive], "e en est et")
        elif self.has(lemma + "em") or self.has(lemma + "es", lemma + "er"):
            forms |= ended([lemma], ADJECTIVE)
            for stem in {lemma, _umlauted(lemma)}:
                if self.listed(ended([stem], "ste este")):
                    forms |= ended(ended([stem], "er st est"), ADJECTIVE) | {stem + "er"}
        return forms

    def plain(self, lemma: str) -> set[str]:
        if lemma.islower():
            return set()
        return self.listed(self._declined(lemma, self.draft.plurals))

    def ordinary(self, lemma: str) -> set[str]:
        """The table gives every noun a plural (*Mangolde*, *Habsüchte*), so the corpus must bear it out."""
        forms = super().ordinary(lemma)
        return forms if lemma.islower() else self.in_use(lemma, forms)

    def usual(self, lemma: str) -> set[str]:
        family = self.family(lemma)
        if not lemma.islower():
            if plurals := self._declined(lemma, self.draft.plurals):
                family -= {lemma + "e"} - plurals  # dem Kinde
            easy = plurals or {form for form in self.forms(lemma) if not form.endswith("s")}
            easy |= {form.lower() for form in plurals}
        elif easy := self._tenses(lemma):
            declined = ended(self._participles(lemma), f"- {ADJECTIVE}")
            common = {form for form in family if self.zipf(form) >= RARE_TENSE_ZIPF}
            family &= easy | declined | common
            family -= {_stem(lemma)}  # a clipped imperative, such as geb
        else:
            easy = ended([lemma, lemma.removesuffix("e"), lemma[:-2] + lemma[-1]], ADJECTIVE)
        return {form for form in family if form in easy or self.zipf(form) >= IN_USE_ZIPF}

    def _declined(self, noun: str, table: dict[str, set[str]]) -> set[str]:
        """A compound declines as its last part does."""
        if table.get(noun):
            return set(table[noun])
        if noun in self.draft.plurals:
            return set()
        for first, last in last_parts(noun):
            if forms := table.get(last.capitalize()):
                return {first + form.lower() for form in forms}
        return set()

    def _tenses(self, verb: str) -> set[str]:
        """The present, the past but for its second person, the participle and the zu-infinitive.

        Empty for a word that is no verb.
        """
        if not verb.endswith("n"):
            return set()
        stem, forms = _stem(verb), set()
        for prefix, (present, past, participle) in self._strong(verb):
            you = present.removesuffix("t").removesuffix("e") + "st"
            forms |= {
                prefix + form for form in (present, you, present + "st", present + "t", past, participle)
            }
            forms |= {prefix + past.removesuffix("e") + "en", prefix + participle.removeprefix("ge")}
        for ending in ("te", "ete"):
            if self.has(stem + ending, stem + ending + "n") and (ending == "te" or stem[-1] in "dtmn"):
                forms |= {stem + ending, stem + ending + "n", stem + ending[:-1]}
                forms |= self._infixed(verb, "ge", stem + ending[:-1])
        if not forms:
            return set()
        forms |= ended([stem], "e est et" if stem + "ete" in forms or stem[-1] in "dt" else "e st t")
        if verb.endswith("eln"):
            forms.add(stem[:-2] + "le")
        return forms | self._infixed(verb, "zu", verb)

    def _participles(self, verb: str) -> set[str]:
        past = {form for form in self._tenses(verb) if form.endswith(("t", "en", "an")) and form != verb}
        return {verb + "d"} | {form for form in past if self.has(form + "em")}

    def _strong(self, verb: str) -> Iterator[tuple[str, list[str]]]:
        for prefix, parts in self.irregular_bases(verb):
            if not prefix or self.has(prefix + parts[1]):
                yield prefix, parts
                return

    def _infixed(self, verb: str, infix: str, form: str) -> set[str]:
        """*Gemacht* and *aufgemacht*, or *aufzumachen*."""
        cuts = [at for at in range(2, len(verb) - 2) if self.has(verb[at:])]
        return {form[:at] + infix + form[at:] for at in ([0, *cuts] if infix == "ge" else cuts)}


def _stem(verb: str) -> str:
    return verb.removesuffix("n").removesuffix("e")


def _umlauted(word: str) -> str:
    at = max(map(word.rfind, "aou"))
    return word if at < 0 else word[:at] + word[at].translate(str.maketrans("aou", "äöü")) + word[at + 1 :]
