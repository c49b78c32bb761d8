"""Swedish: any form takes a genitive or passive -s, and few of those are ordinary."""

from puzzles.language_builder.grammar.common import Grammar, ended, last_parts

PASSIVE_ZIPF = 3.0


class Swedish(Grammar):
    def spell(self, lemma: str) -> set[str]:
        forms = super().spell(lemma)
        if lemma not in self.draft.inflections:  # a compound inflects as its last part does
            cuts = (cut for cut in last_parts(lemma) if len(self.draft.inflections.get(cut[1], ())) > 1)
            first, last = next(cuts, ("", lemma))
            forms |= {first + form for form in self.draft.inflections.get(last, ())}
            added = ended([lemma], "n en t et r ar er na arna erna") | ended([lemma[:-1]], "or orna")
            forms |= {form for form in added if form not in self.draft.inflections}
        for prefix, parts in self.irregular_bases(lemma):
            if self.has(prefix + parts[-1]):
                forms |= {prefix + part for part in parts} | self._participles(prefix + parts[-1])
                break
        if self._is_verb(lemma):
            forms |= ended([lemma], "nde" if lemma.endswith("a") else "ende")
            if lemma[:-1] + "er" in forms:
                forms.add(lemma[:-1])  # the imperative
            for past in [form for form in forms if form.endswith(("de", "te")) and not form.endswith("ande")]:
                forms |= {past[:-1], past[:-1] + "a"}
        return forms | {form + "s" for form in forms | {lemma}}

    def plain(self, lemma: str) -> set[str]:
        """The definite singular of a noun, or the neuter of an adjective."""
        return set() if self._is_verb(lemma) else self.forms(lemma) & ended([lemma], "n en t et")

    def usual(self, lemma: str) -> set[str]:
        forms = self.family(lemma)
        with_s = {
            form for form in forms if form.endswith("s") and (form[:-1] in forms or not lemma.endswith("s"))
        }
        if self._is_verb(lemma):
            stem = lemma.removesuffix("a")  # läs is an imperative
            rare = {form for form in with_s - {stem} if self.zipf(form) < PASSIVE_ZIPF}
            rare |= ended([stem], "andet andena endet")
            if not stem.endswith(("d", "t")):  # the subjunctive and the old passive, but hände is a past
                rare |= ended([stem], "e es")
        else:
            rare = with_s | {form for form in forms if form.endswith("e") and form[:-1] + "a" in forms}
        return forms - rare

    def _is_verb(self, lemma: str) -> bool:
        if not lemma.endswith("a"):
            return lemma.endswith(tuple("eioåöy")) and self.has(lemma + "r", lemma + "tt")
        forms = self.draft.inflections.get(lemma, set()) | self.lemmatised.get(lemma, set())
        return self.has(lemma + "nde") or any(form.endswith(("de", "te", "it")) for form in forms)

    def _participles(self, supine: str) -> set[str]:
        """*Skrivit* gives *skriven*, and *sålt* gives *såld*."""
        if supine.endswith("it"):
            return ended([supine[:-2]], "en et na")
        return ended([supine[:-1]], "d da")
