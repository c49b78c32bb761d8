"""Italian: the dictionary lists participles and irregular tenses apart, so verbs are conjugated here."""

from puzzles.language_builder.grammar.common import Grammar, ended

EVERYDAY = {
    "are": "are o i a iamo ate ano ino avo avi ava avamo avate avano ò arono ando ato ata ati",
    "ere": "ere o i e iamo ete ono a ano evo evi eva evamo evate evano endo uto uta uti ute",
    "ire": "ire o i e iamo ite ono a ano ivo ivi iva ivamo ivate ivano ì irono endo ito ita iti"
    " isco isci isce iscono isca iscano",
}
BOOKISH = {
    "are": "ai asti ammo aste assi asse assimo assero iate",
    "ere": "ei etti esti é ette emmo este erono ettero essi esse essimo essero iate",
    "ire": "ii isti immo iste issi isse issimo issero iate",
}
"""The imperfect subjunctive, the passato remoto but for its regular third persons, and *parliate*."""
FUTURES = "ò ai à emo ete anno ei esti ebbe emmo este ebbero"
ANOMALOUS = {
    "andare", "avere", "bere", "dare", "dire", "dovere", "essere", "fare", "potere", "sapere",
    "stare", "volere",
}  # fmt: skip
"""The dictionary conjugates some of these as if regular (*doverò*, *sapo*), so simplemma decides."""
BOOKISH_ZIPF = 3.0
"""From here up a bookish form is an everyday word: *fosse*, *disse*, *bellissimo*."""
COMMON_FORM_ZIPF = 2.0
"""The dictionary gives a feminine or a plural to many a noun that has none in use."""
RARER_PLURAL = 1.0
"""In Zipf units. An uncommon plural counts if its singular is not this much commoner."""


class Italian(Grammar):
    def spell(self, lemma: str) -> set[str]:
        forms = super().spell(lemma)
        if self.is_verb(lemma):
            participles, pasts = self._strong(lemma)
            forms |= participles | pasts | self._conjugated(lemma, EVERYDAY) | self._futures(lemma)
            return forms | self._conjugated(lemma, BOOKISH)
        if lemma.endswith("tore"):
            forms |= ended([lemma[:-3]], "rice rici")
        return forms if lemma in self.draft.inflections else forms | _declined(lemma)

    def plain(self, lemma: str) -> set[str]:
        """Only plurals that are in use: *allegria* and *fieno* have theirs on paper alone."""
        if self.is_verb(lemma):
            return set()
        least = min(COMMON_FORM_ZIPF, self.zipf(lemma) - RARER_PLURAL)
        return {form for form in self.family(lemma) & _plurals(lemma) if self.zipf(form) > max(least, 0)}

    def usual(self, lemma: str) -> set[str]:
        forms = {form for form in self.family(lemma) if form[-1] in "aeiouàèéìòù"}
        return self._usual_of_verb(lemma, forms) if self.is_verb(lemma) else self._usual_of_noun(lemma, forms)

    def _usual_of_noun(self, lemma: str, forms: set[str]) -> set[str]:
        """Or of an adjective. The dictionary's stems such as *dite* bring pronouns, which are left out."""
        declined = _declined(lemma) | ended([lemma[:-1]], "a e i") | ended([lemma[:-3]], "rice rici")
        declined |= self.lemmatised.get(lemma, set())
        return self.plain(lemma) | {
            form
            for form in forms
            if (form in declined or "issim" in form)
            and self.zipf(form) >= (BOOKISH_ZIPF if "issim" in form else COMMON_FORM_ZIPF)
        }

    def _usual_of_verb(self, lemma: str, forms: set[str]) -> set[str]:
        participles, pasts = self._strong(lemma)
        telling = (form for form in forms if form.endswith(("ndo", "va", "vano")) and len(form) >= len(lemma))
        if not any(map(self.zipf, telling)):
            # Nobody conjugates it: *lunare* is an adjective, though the dictionary has it as a verb too.
            return forms & (participles | ended([lemma[:-1]], "i") | ended([lemma[:-2]], "to ta ti te"))
        everyday = self._conjugated(lemma, EVERYDAY) | self._futures(lemma) | participles
        attested = self.lemmatised.get(lemma, set())
        if lemma in ANOMALOUS:
            forms &= attested | participles
        others = {
            form
            for form in forms - everyday
            if form in attested or form in pasts
            if not form.endswith(("nte", "nti", "ntesi", "ntisi")) and self.zipf(form) >= BOOKISH_ZIPF
        }
        # An irregular present (*scelgono*) is as ordinary as a regular one. Attached pronouns are in no set.
        presents = {form for form in forms & attested if form.endswith(("go", "ga", "gono", "gano"))}
        return (forms & everyday) | others | presents

    def is_verb(self, lemma: str) -> bool:
        if lemma.endswith("rre"):
            return lemma.endswith(("porre", "durre", "trarre"))
        return lemma[-3:] in EVERYDAY and (
            self.has(lemma[:-2] + "va", lemma[:-2] + "vano")
            or any(form.endswith("ndo") for form in self.lemmatised.get(lemma, ()))
        )

    def _conjugated(self, verb: str, endings: dict[str, str]) -> set[str]:
        stem, kind = verb[:-3], verb[-3:]
        if kind == "rre":
            stem, kind = stem + {"o": "n", "u": "c", "a": ""}[stem[-1]], "ere"
        forms = {_joined(stem, ending, kind) for ending in endings[kind].split()}
        attested = self.lemmatised.get(verb, set())
        if (
            kind != "are"
            and stem + "ono" not in attested
            and any(form.endswith("ono") for form in attested - {verb[:-1] + "ono"})
        ):
            # The present has another stem: *fine* is no form of *finire*, nor *moro* of *morire*.
            forms -= ended([stem], "o i e ono a ano") - attested
        return forms

    def _futures(self, verb: str) -> set[str]:
        """With the conditionals. *Vedrò* and *verrò* lose a vowel."""
        stems = {_joined(verb[:-3], "er", "are") if verb.endswith("are") else verb[:-1]}
        contracted = {form[:-1] for form in self.lemmatised.get(verb, ()) if form.endswith("rà")}
        return ended({stem for stem in contracted if self.has(stem + "ebbe")} or stems, FUTURES)

    def _strong(self, verb: str) -> tuple[set[str], set[str]]:
        """The irregular participles, and the irregular persons of the passato remoto."""
        for at in range(len(verb)):
            if (parts := self.irregular.get(verb[at:])) and self.has(verb[:at] + parts[0]):
                participle, *past = (verb[:at] + part[:-1] for part in parts)
                return ended([participle], "o a i e"), ended(past, "i e ero")
        return set(), set()


def _joined(stem: str, ending: str, kind: str) -> str:
    """*Cerchi*, *mangerò* and *studi*: verbs in -are keep the sound of their stem."""
    if kind == "are" and ending[0] in "ei":
        if stem.endswith(("c", "g")):
            return stem + "h" + ending
        if stem.endswith(("ci", "gi") if ending[0] == "e" else "i"):
            return stem[:-1] + ending
    return stem + ending


def _plurals(word: str) -> set[str]:
    stem = word[:-1]
    hard = stem + "h" if stem.endswith(("c", "g")) else stem
    if word.endswith("a"):
        endings = "e i" if word.endswith(("ista", "ma", "cida", "eta", "auta", "ega", "arca")) else "e"
        return ended([hard], endings) | ({stem[:-1] + "e"} if stem.endswith(("ci", "gi")) else set())
    if word.endswith("o"):
        return ended([stem, hard], "i") | ({stem} if stem.endswith("i") else set())
    return {stem + "i"} if word.endswith("e") else set()


def _declined(word: str) -> set[str]:
    feminine = word[:-1] + "a"
    return _plurals(word) | ({feminine} | _plurals(feminine) if word.endswith("o") else set())
