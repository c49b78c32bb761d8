import pytest

from puzzles.errors import InputError
from puzzles.importing.readers.wordlist import parse_word_list, read_own_words
from puzzles.textfile import decode
from puzzles.words.alphabet import Alphabet
from puzzles.words.blocklist import folded_words
from puzzles.words.language import load_language
from puzzles.words.themes import read_themes

SPANISH = Alphabet("ABCDEFGHIJKLMNÑOPQRSTUVWXYZ")


def words_of(data, encoding=None):
    return [word.display for word in parse_word_list(data, "list.txt", SPANISH, encoding)]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize(
    "text", ["canción\n", "ÅSKKNALL", "VALLARÉ\n", "självständighetsrörelse", "niño\nseñor"]
)
def test_a_short_list_needs_no_name_for_a_common_encoding(text, encoding):
    assert decode(text.encode(encoding), "list.txt") == text


@pytest.mark.parametrize("others", ["", "gato\nperro\n"])
@pytest.mark.parametrize(
    "word",
    [
        "niño",
        "canción",
        "señor",
        "Año",
        "habló",
        "ópera",
        "NIÑO",
        "CANCIÓN",
        "Ñoquis",
        "menú",
        "árbol",
        "schön",
    ],
)
def test_a_mac_roman_word_is_named_until_its_encoding_is(word, others):
    data = (others + word).encode("mac-roman")
    with pytest.raises(InputError, match=f"{word.encode('mac-roman').decode('cp1252')}.*--encoding"):
        words_of(data)
    assert words_of(data, "mac-roman") == [*others.split(), word]


def test_theme_packs_and_a_languages_own_lists_refuse_misread_words_too(tmp_path):
    (path := tmp_path / "file").write_bytes(
        '[kin]\nclue = "Kin"\nspangrams = ["familia"]\nwords = ["niño"]'.encode("mac-roman")
    )
    with pytest.raises(InputError, match=r"'ni–o'.*--encoding"):
        read_themes(path, SPANISH)
    path.write_bytes("señor".encode("mac-roman"))
    with pytest.raises(InputError, match=r"'se–or'.*--encoding"):
        folded_words(path, SPANISH)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize(
    "word", ["ice-cream", "o’clock", "l'eau", "São Paulo", "Bose–Einstein", "sí – no", "cœur"]
)
def test_real_hyphens_apostrophes_and_phrases_are_not_taken_for_misread_accents(word, encoding):
    assert words_of(f"gato\n{word}".encode(encoding)) == ["gato", word]


def test_the_end_of_file_marks_of_dos_do_not_make_a_short_list_binary():
    assert words_of(b"gato\r\n\x1a\x1a") == ["gato"]


def test_a_word_that_is_stored_or_typed_may_still_have_a_dash():
    assert SPANISH.word("ice–cream").word == "ICECREAM"


@pytest.mark.parametrize("encoding", ["klingon", "hex", "rot13", "undefined", "a\0b"])
def test_a_name_that_is_no_encoding_is_refused(encoding):
    with pytest.raises(InputError, match=r"cannot be read as .* --encoding"):
        words_of(b"gato", encoding)


@pytest.mark.parametrize(
    ("data", "encoding", "message"),
    [
        ("gato\nniño, perro".encode("cp1252"), "utf-8", "line 2: 'ni\ufffdo' is not utf-8"),
        ("gato\ncrème".encode("mac-roman"), None, "line 2: 'cr\ufffdme' is not cp1252"),
        ("gato".encode("utf-16-le"), "utf-8", "a zero byte"),
        ("word,standing\nniñ\0o,required\ncanción,bonus\n".encode(), None, "1: "),
        (bytes(range(32)), None, "is not text"),
    ],
)
def test_bytes_that_do_not_fit_are_refused(data, encoding, message):
    with pytest.raises(InputError, match=f"{message}.*--encoding"):
        words_of(data, encoding)


@pytest.mark.parametrize("word", ["país", "música", "día", "García", "Raúl", "aquí", "último"])
def test_the_language_gives_away_a_mac_roman_word_that_looks_like_a_spelling(tmp_path, word):
    (path := tmp_path / "list.txt").write_bytes(word.encode("mac-roman"))
    with pytest.raises(InputError, match=f"a misread '{word}'.*--encoding"):
        read_own_words(path, load_language("es"))


@pytest.mark.parametrize(("code", "word"), [("en", "it’s"), ("fr", "l’eau"), ("fr", "mœurs")])
def test_but_not_a_spelling_of_its_own(tmp_path, code, word):
    (path := tmp_path / "list.txt").write_bytes(word.encode("cp1252"))
    assert read_own_words(path, load_language(code))[0][0].display == word


@pytest.mark.parametrize(("encoding", "named"), [("utf-8", None), ("utf-16", None), ("cp1252", "cp1252")])
def test_a_file_of_known_encoding_is_not_suspected(tmp_path, encoding, named):
    assert words_of("Dušan\nice–cream".encode(encoding), named) == ["Dušan", "ice–cream"]
    (path := tmp_path / "banned.txt").write_bytes("Dušan".encode("utf-16" if named else encoding))
    assert folded_words(path, SPANISH)[0].word == "DUSAN"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_no_tiny_list_is_taken_for_utf_16(encoding):
    short = "år öl ål ägg êtes été où ça ñu sí süß Öl Füße café île âme où å"
    for text in (word + end for word in short.split() for end in ("", "\n", "\r\n", "\nö")):
        assert decode(text.encode(encoding), "list.txt") == text.replace("\r", "")
