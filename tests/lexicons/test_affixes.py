import pytest

from puzzles.language_builder.affix_options import dictionary_warnings
from puzzles.language_builder.affixes import Dictionary, read_dictionary
from puzzles.language_builder.compounds import spelled_right
from puzzles.language_builder.recipe import BuildError, HunspellSource

PLURAL = "SFX S Y 2\nSFX S y ies [^aeiou]y\nSFX S 0 s [^y]\n"
UN = "PFX U Y 1\nPFX U 0 un .\n"

CASES = {
    "conditions and stripping": (PLURAL, "city/S cat/S day/S", "city cities cat cats day"),
    "prefix with suffix": (PLURAL + UN, "tie/SU", "tie ties untie unties"),
    "prefix that does not combine": (PLURAL + UN.replace("U Y", "U N"), "tie/SU", "tie ties untie"),
    "suffix on a suffix": (PLURAL + "SFX R Y 1\nSFX R 0 er/S .\n", "walk/R", "walk walker walkers"),
    "prefix granted by a suffix": (
        UN + "SFX B Y 1\nSFX B 0 able/U .\n",
        "read/B",
        "read readable unreadable",
    ),
    "stem that needs an affix": ("NEEDAFFIX n\n" + PLURAL, "scissor/nS", "scissors"),
    "stem for compounds only": ("ONLYINCOMPOUND o\n" + PLURAL, "cran/oS cat", "cat"),
    "suffix for compounds only": ("ONLYINCOMPOUND o\nSFX L Y 1\nSFX L 0 s/o .\n", "amt/L", "amt"),
    "forbidden form": ("FORBIDDENWORD f\n" + PLURAL, "sheep/S sheeps/f", "sheep"),
    "circumfix": (
        "CIRCUMFIX X\nPFX G Y 1\nPFX G 0 ge/X .\nSFX T Y 1\nSFX T en t/GX en\n",
        "sagen/T",
        "sagen gesagt",
    ),
    "long flags": ("FLAG long\nSFX Aa Y 1\nSFX Aa 0 s .\nSFX aB Y 1\nSFX aB 0 x .\n", "cat/AaBb", "cat cats"),
    "numbered flags": (
        "FLAG num\nSFX 12 Y 1\nSFX 12 0 s .\nSFX 1 Y 1\nSFX 1 0 x .\n",
        "cat/12,3",
        "cat cats",
    ),
    "Unicode flags": ("FLAG UTF-8\nSFX Ñ Y 1\nSFX Ñ ón ones ón\n", "león/Ñ", "león leones"),
    "aliases": ("AF 2\nAF U\nAF S\n" + PLURAL + UN, "cat/2 tie/1", "cat cats tie untie"),
    "inner spelling": (
        "ICONV 1\nICONV ij ĳ\nOCONV 1\nOCONV ĳ ij\nSFX T Y 1\nSFX T 0 lĳk .\n",
        "hĳ tĳd/T",
        "hij tijd tijdlijk",
    ),
    "ignored letters": ("IGNORE h\nSFX S Y 1\nSFX S 0 hs .\n", "chat/S", "cat cats"),
    "former name of NEEDAFFIX": ("PSEUDOROOT n\n" + PLURAL, "scissor/nS", "scissors"),
    "forbidden warnings": ("WARN w\nFORBIDWARN\n" + PLURAL, "cran/wS cat", "cat"),
    "whole stem stripped": ("FULLSTRIP\nSFX P Y 1\nSFX P goe went .\n", "goe/P", "goe went"),
    "class in two blocks": (
        UN + "SFX S N 1\nSFX S 0 s .\nSFX S Y 1\nSFX S 0 d .\n",
        "tie/SU",
        "tie ties tied untie untied",
    ),
}
NEAR_MISSES = "citys days unties unread scissor cran crans amts sheeps gesagen catx leóns uncat"


def files(affixes, stems):
    return "SET UTF-8\n" + affixes, "\n".join([str(len(stems.split())), *stems.split(), ""])


def expand(affix_text, stem_text):
    dictionary = Dictionary(affix_text, stem_text)
    return {form.spelling for stem in dictionary.stems for form in dictionary.forms(stem)}


@pytest.mark.parametrize(("affixes", "stems", "words"), CASES.values(), ids=CASES)
def test_expansion(affixes, stems, words):
    assert expand(*files(affixes, stems)) == set(words.split())


@pytest.mark.usefixtures("hunspell")
@pytest.mark.parametrize(("affixes", "stems", "words"), CASES.values(), ids=CASES)
def test_hunspell_itself_agrees(affixes, stems, words):
    affix_text, stem_text = files(affixes, stems)
    right = spelled_right([*words.split(), *NEAR_MISSES.split()], affix_text.encode(), stem_text.encode())
    assert right == expand(affix_text, stem_text)


def test_comments_and_notes_in_the_stem_file_are_no_words():
    assert expand(PLURAL, "2\n\tA licence\n# a comment\ncat/S po:noun\ndog\tnote\n") == {"cat", "cats", "dog"}


def test_the_longest_conversion_wins_and_may_be_tied_to_an_end():
    table = "OCONV 4\nOCONV a e\nOCONV ab x\nOCONV _t d\nOCONV s_ z\n"
    assert expand(*files(table, "tabatss")) == {"dxetsz"}


def test_an_escaped_slash_starts_no_flags():
    assert expand(*files("AF 1\nAF S\n" + PLURAL, "km\\/h/1")) == {"km/h", "km/hs"}


def test_a_byte_order_mark_and_a_comment_in_another_encoding_do_no_harm():
    affixes = b"\xef\xbb\xbfFLAG long\r\n# Bj\xf6rn\r\nSET UTF-8\r\nSFX Aa Y 1\r\nSFX Aa 0 s .\r\n"
    dictionary = read_dictionary(affixes, "\ufeff1\r\ncafé/Aa\r\n".encode())
    assert [form.spelling for form in dictionary.forms(*dictionary.stems)] == ["café", "cafés"]


@pytest.mark.parametrize(
    ("affixes", "stems", "message"),
    [
        (b"COMPLEXPREFIXES", b"1\ncat", "stacks prefixes"),
        (b"FLAG short", b"1\ncat", "FLAG 'short'"),
        (b"SET ISCII-DEVANAGARI", b"1\ncat", "cannot read"),
        (b"SET UTF-8", b"1\ncaf\xe9", "is not in UTF-8"),
        (b"SFX S Y", b"1\ncat", "faulty line: 'SFX S Y'"),
        (b"SFX S Y 1\nSFX S 0 s [ab", b"1\ncat", "faulty line"),
        (b"AF 1\nAF S", b"1\ncat/2", "no AF line"),
        (b"", b"cat\ndog", "number of words"),
    ],
)
def test_what_cannot_be_read_is_refused(affixes, stems, message):
    with pytest.raises(BuildError, match=message):
        read_dictionary(affixes, stems)


def warnings(affixes, stems, finds_compounds=False, **keys):
    source = HunspellSource(package="sample", **keys)
    dictionary = Dictionary(*files(affixes, stems))
    return list(dictionary_warnings(dictionary, source, finds_compounds=finds_compounds))


@pytest.mark.parametrize(
    ("affixes", "stems", "message"),
    [
        ("NEWFANGLED x", "cat", "does not know NEWFANGLED"),
        ("SFX S Y 2\nSFX S 0 s .", "cat", "SFX S miscount"),
        ("COMPOUNDBEGIN B", "cat/B", "Add [compounds]"),
        ("LANG tr_TR", "kedi", "both become I"),
        ("ICONV 1\nICONV ij ĳ", "hĳ", "no OCONV"),
        ("NOSUGGEST !", "damn/!", 'such as damn). Add "!" to unfeatured_flags'),
        ("SFX P Y 1\nSFX P go went .", "go/P", "the whole of go"),
    ],
)
def test_what_is_not_handled_is_warned_of(affixes, stems, message):
    (warning,) = warnings(affixes, stems)
    assert message in warning


def test_a_recipe_that_heeds_the_warnings_gets_none_unless_it_mistypes_a_flag():
    affixes = "# a note\nTRY abc\nNOSUGGEST !\nCOMPOUNDFLAG C\nICONV 1\nICONV ij ĳ\nOCONV 1\nOCONV ĳ ij\n"
    assert warnings(affixes, "hĳ/!C", True, unfeatured_flags=["!"]) == []
    assert "no flag Q" in warnings(affixes, "hĳ/C", True, deriving_flags=["Q"])[0]
