"""Every keyword of Hunspell's manual, hunspell(5), by what the build does with it."""

from collections.abc import Iterator

from puzzles.language_builder.affixes import Dictionary
from puzzles.language_builder.recipe import HunspellSource

READ = (
    "SET FLAG AF IGNORE PFX SFX CIRCUMFIX FORBIDDENWORD FORBIDWARN FULLSTRIP NEEDAFFIX PSEUDOROOT "
    "ONLYINCOMPOUND OCONV ICONV LANG"
)
WITHOUT_EFFECT = (
    "KEY TRY REP MAP PHONE MAXCPDSUGS MAXNGRAMSUGS MAXDIFF ONLYMAXDIFF NOSPLITSUGS SUGSWITHDOTS "
    "NONGRAMSUGGEST AM LEMMA_PRESENT BREAK WORDCHARS CHECKSHARPS CHECKNUM NAME VERSION HOME"
)
"""These concern suggestions, analysis, capitals or cutting a text into words, and not which words exist."""
COMPOUNDING = "COMPOUNDFLAG COMPOUNDBEGIN COMPOUNDMIDDLE COMPOUNDEND COMPOUNDFIRST COMPOUNDLAST COMPOUNDRULE"
LIMITING_COMPOUNDS = (
    "COMPOUNDMIN COMPOUNDPERMITFLAG COMPOUNDFORBIDFLAG COMPOUNDMORESUFFIXES COMPOUNDROOT COMPOUNDWORDMAX "
    "COMPOUNDSYLLABLE SYLLABLENUM CHECKCOMPOUNDDUP CHECKCOMPOUNDREP CHECKCOMPOUNDCASE CHECKCOMPOUNDTRIPLE "
    "CHECKCOMPOUNDPATTERN SIMPLIFIEDTRIPLE FORCEUCASE"
)
"""The program `hunspell` applies these, when `[compounds]` asks it."""
DOUBTFUL = {
    "NOSUGGEST": "never to be suggested, often for being coarse",
    "WARN": "rare, and often misspellings",
    "SUBSTANDARD": "substandard",
    "KEEPCASE": "never capitalised, as units and abbreviations are",
}
KNOWN = frozenset(" ".join([READ, WITHOUT_EFFECT, COMPOUNDING, LIMITING_COMPOUNDS, *DOUBTFUL]).split())
DOTLESS_I = ("az", "crh", "tr")


def dictionary_warnings(
    dictionary: Dictionary, source: HunspellSource, *, finds_compounds: bool
) -> Iterator[str]:
    """Each way in which the list may differ from what Hunspell accepts, or from what the recipe means."""
    options = dictionary.options
    if strange := sorted(options.keys() - KNOWN):
        yield f"the build does not know {', '.join(strange)}, and ignores it. Words may be missing or wrong."
    if dictionary.miscounted:
        yield f"the headers of {', '.join(dictionary.miscounted)} miscount their rules. All rules are used."
    if "FULLSTRIP" not in options and (whole := sorted(set(dictionary.stripped_whole()))):
        yield (
            f"rules replace the whole of {', '.join(whole[:10])}. "
            "Without FULLSTRIP Hunspell rejects those forms, but the build keeps them."
        )
    if not finds_compounds and options.keys() & COMPOUNDING.split():
        yield "it makes compounds by rule, so everyday ones will be missing. Add [compounds] to sources.toml."
    if options.get("LANG", "").replace("-", "_").partition("_")[0] in DOTLESS_I:
        yield f"LANG {options['LANG']} keeps i and ı apart in capitals, but on a board both become I."
    for typed, inner in dictionary.conversions["ICONV"].items():
        kept = typed.isalpha() and len(inner) < len(typed) and dictionary.written(inner) == inner
        if kept and any(inner in stem.spelling for stem in dictionary.stems):
            yield (
                f"ICONV stores {typed!r} as {inner!r}, and no OCONV turns it back. "
                "Such words keep that spelling, so the corpus will not know them."
            )
    for option, meaning in DOUBTFUL.items():
        if (flag := options.get(option)) and flag not in source.unfeatured_flags:
            marked = [stem.spelling for stem in dictionary.stems if flag in stem.flags]
            if words := [word for word in marked if word.islower() and word.isalpha()]:
                yield (
                    f"{option} marks words as {meaning} ({len(words):,}, such as "
                    f'{dictionary.written(words[len(words) // 2])}). Add "{flag}" to unfeatured_flags, '
                    "or puzzles may require them."
                )
    used = dictionary.affix_flags.union(options.values(), *(stem.flags for stem in dictionary.stems))
    if unused := sorted({*source.unfeatured_flags, *source.deriving_flags} - used):
        yield f"it has no flag {', '.join(unused)}, which sources.toml names."
