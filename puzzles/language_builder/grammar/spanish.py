"""Spanish: the flags mix ordinary and rare tenses, so the rare ones are spelled out from each verb."""

import re

from puzzles.language_builder.grammar.common import Grammar, ended

UNACCENTED = str.maketrans("áéíóú", "aeiou")
PRONOUNS = re.compile("(?:me|te|se|nos|os|l[aeo]s?)$")
REGULAR = {
    "ar": "o as a amos áis an e es emos éis en aba abas ábamos abais aban é aste ó asteis aron"
    " ara aras aran ando ado ada ados adas",
    "er": "o es e emos éis en a as amos áis an ía ías íamos ían í iste ió imos ieron iendo ido ida idos idas",
}
FUTURES = "é ás á emos éis án ía ías íamos íais ían"
VOSEO = {"ar": "á ás", "er": "é és", "ir": "ís"}
EVERYDAY_ZIPF = 4.5
"""*Está* and *dé* look like voseo."""
PLURAL_ZIPF = 2.0
"""From here up, *titulares* is a noun's plural and no future subjunctive."""


class Spanish(Grammar):
    def spell(self, lemma: str) -> set[str]:
        forms = super().spell(lemma)
        if self._is_verb(lemma):
            if lemma not in self.draft.inflections:
                forms |= ended([lemma[:-2]], REGULAR.get(lemma[-2:], REGULAR["er"])) | ended([lemma], FUTURES)
            # The dictionary lists an irregular participle as an adjective of its own.
            for prefix, parts in self.irregular_bases(lemma):
                forms |= ended((prefix + part[:-1] for part in parts), "o a os as")
            return forms
        if lemma not in self.draft.inflections:
            feminine = lemma[:-1] + "a" if lemma.endswith("o") else lemma.translate(UNACCENTED) + "a"
            if lemma.endswith(("o", "or", "ón", "és")) and feminine not in self.draft.inflections:
                forms |= {feminine, feminine + "s"}
        return forms if lemma + "s" in forms else forms | _plurals(lemma)

    def plain(self, lemma: str) -> set[str]:
        return set() if self._is_verb(lemma) else self.forms(lemma)

    def ordinary(self, lemma: str) -> set[str]:
        forms = super().ordinary(lemma)
        return forms if self._is_verb(lemma) else self.in_use(lemma, forms)

    def usual(self, lemma: str) -> set[str]:
        if not self._is_verb(lemma):
            return self.forms(lemma)
        forms = self.family(lemma)
        hosts = {form.translate(UNACCENTED) for form in forms | self.spell(lemma) | {lemma}}
        hosts.add(lemma[:-1])  # sentaos
        rare = {form for form in forms if form.endswith(("is", "ís")) or _has_pronoun(form, hosts)}
        rare |= {lemma[:-1] + "d", lemma[:-2] + "íd"}
        voseo = ended([lemma[:-2]], VOSEO.get(lemma[-2:], ""))
        rare |= {form for form in voseo if self.zipf(form) < EVERYDAY_ZIPF}
        for stem in (form.removesuffix("ron") for form in forms if form.endswith("ron")):
            stressed = stem[:-1] + stem[-1].translate(str.maketrans("ae", "áé"))
            rare |= ended([stem], "se ses sen re res ren") | ended([stressed], "semos remos ramos")
        if self.zipf(lemma + "es") >= PLURAL_ZIPF:
            return (forms - rare) | self.listed([lemma + "es"])
        return forms - rare

    def _is_verb(self, lemma: str) -> bool:
        if not lemma.endswith(("ar", "er", "ir", "ír")):
            return False
        forms = self.draft.inflections.get(lemma, set()) | self.lemmatised.get(lemma, set())
        added = lemma not in self.draft.inflections and self.has(lemma[:-1] + "ndo")
        return added or any(form.endswith(("ndo", "ron", "aba", "ía")) for form in forms)


def _plurals(word: str) -> set[str]:
    if word.endswith("z"):
        return {word[:-1] + "ces"}
    if word[-1] in "aeoáéóiu":
        return {word + "s"}
    if word.endswith(("as", "es", "os")) and len(word) > len("dios"):
        return set()
    return {word + "s", word[:-2] + word[-2:].translate(UNACCENTED) + "es", word + "es"}


def _has_pronoun(form: str, hosts: set[str]) -> bool:
    """Whether this is another form with one or two pronouns attached. *Cantaste* and *cantados* are not."""
    if form.endswith(("ste", "dos", "mos")):
        return False
    once = PRONOUNS.sub("", bare := form.translate(UNACCENTED))
    return once != bare and not hosts.isdisjoint(
        {once, PRONOUNS.sub("", once), once.removesuffix("mo") + "mos"}
    )
