"""French: the dictionary's flags give whole conjugations, of which two tenses are rare."""

import re

from puzzles.language_builder.grammar.common import Grammar, ended


class French(Grammar):
    def spell(self, lemma: str) -> set[str]:
        forms = super().spell(lemma)
        if len(forms) > 1 or lemma.endswith("s"):
            return forms
        if lemma.endswith("er") and self.has(lemma[:-2] + "é", lemma[:-2] + "ait"):
            endings = "e es ent ons ez ais ait aient ions iez ant é ée és ées"
            return ended([lemma[:-2]], endings) | ended([lemma], "ai as a ons ez ont ais ait aient")
        return ended([lemma], "s e es" if lemma.endswith("é") else "s x" if lemma.endswith("u") else "s")

    def plain(self, lemma: str) -> set[str]:
        return set() if self._is_verb(lemma) else self.forms(lemma)

    def ordinary(self, lemma: str) -> set[str]:
        forms = super().ordinary(lemma)
        return forms if self._is_verb(lemma) else self.in_use(lemma, forms)

    def usual(self, lemma: str) -> set[str]:
        return self.forms(lemma) - _literary(lemma, self.spell(lemma))

    def _is_verb(self, lemma: str) -> bool:
        return any(form.endswith("ait") and form != lemma for form in self.forms(lemma))


def _literary(verb: str, forms: set[str]) -> set[str]:
    """The passé simple and the imperfect subjunctive, less what an ordinary tense spells alike."""
    rare = set()
    for form in forms:
        if not (we := re.fullmatch(r"(.*)([âîû]n?)mes", form)):
            continue
        rare |= ended([we[1] + we[2]], "mes tes t")
        stem = we[1] + we[2].translate(str.maketrans("âîû", "aiu"))
        if stem.endswith("a"):
            rare |= ended([stem], "- i s sse sses ssions ssiez ssent")
            rare |= {other for other in forms if other.endswith("èrent") and len(other) == len(verb) + 3}
            continue
        rare.add(stem + "rent")
        if stem + "ssons" in forms:  # finir: finis, finit and finisse are present tenses
            continue
        rare |= ended([stem], "sse sses ssions ssiez ssent")
        if verb != stem + "re" and not verb.endswith("fuir"):  # dit, conclut and fuit are too
            rare.add(stem + "t")
            if not ended([stem], "e se") & forms:  # partis and pris are participles
                rare.add(stem + "s")
    return rare
