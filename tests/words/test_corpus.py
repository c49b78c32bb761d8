import gzip
import io
import tracemalloc
from itertools import islice, product

import pytest

from puzzles.errors import InputError
from puzzles.importing.readers import tally
from puzzles.importing.readers.corpusfile import CorpusReader
from puzzles.importing.readers.counttable import whole_number
from puzzles.importing.readers.textstream import PIECE
from puzzles.words.alphabet import Alphabet
from puzzles.words.corpus import Corpus, rated_by
from puzzles.words.lexicon import Rated, build_lexicon
from tests.spreadsheets import WAYS_TO_SAVE

LEXICON = build_lexicon(
    Alphabet("ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    [
        *(Rated(word, 6 - n / 2) for n, word in enumerate(["house", "total", "shell", "café", "eau", "emu"])),
        Rated("emus", lemma="emu"),
    ],
)
COUNTS = (1_235_800, {"CAFE": 1200, "HOUSE": 1_234_567})
V2 = (
    "House\t1990\t567\t4\nhouse\t2000\t1234000\t9\nhouse_NOUN\t2000\t999\t4\n_NOUN_\t2000\t5000\t4\n"
    '"\t2000\t77\t4\n1984\t2000\t5\t1\ncafé\t2000\t1200\t3\nzzz\t1990\t33\t1\n'
)
V3 = (
    '"\t2000,77,4\nhouse\t1990,567,4\t2000,1234000,9\nhouse_NOUN\t2000,999,4\n'
    "café\t2000,1200,3\n._.\t2000,9,9\nzzz\t1990,33,1\n"
)


def counts_of(content, name="corpus", **options):
    data = content.encode() if isinstance(content, str) else content
    counting = tally.Tally(LEXICON)
    counting.add(CorpusReader(**options).read(io.BytesIO(data), name)[1])
    return counting.corpus(name).counts()


@pytest.mark.parametrize(
    "text", [V2, V3, "Books\n\n" + V2.replace('"', "!").replace("\t", ";").replace("\n", ";\r\n")]
)
def test_ngram_years_add_up_without_parts_of_speech_signs_or_numbers(text):
    assert counts_of(text) == counts_of(gzip.compress(text.encode())) == COUNTS
    assert counts_of(text, since=2000) == (1_235_200, {"CAFE": 1200, "HOUSE": 1_234_000})


@pytest.mark.parametrize("way", WAYS_TO_SAVE)
def test_a_table_of_counts_reads_alike_however_it_was_saved(way):
    rows = [["word", "count"], ["house", "1,234,567"], ["café", "1200"], ["zzz", "33"], ["Total", "1235800"]]
    assert counts_of(WAYS_TO_SAVE[way](rows), "counts.csv") == COUNTS


@pytest.mark.parametrize(
    "text",
    [
        "house 1234567\ncafé 1200\nzzz 33",
        "house 1,234,567\ncafé 1,200\nzzz 33",
        "1234567 house\n   1200 café\n     33 zzz",
        'house\t1,234,567\n"\t5\ncafé\t1,200\nzzz\t33',
        "Token;Hits\nhouse;1.234.567\ncafé;1.200\nzzz;33",
        "house, 1234567\ncafé, 1200\nzzz, 33",
        "word,count,books,rank\ncafé,1200,3,2\nzzz,33,1,3\nhouse,1234567,9,1",
    ],
)
def test_counts_are_found_with_any_header_or_none(text):
    assert counts_of(text) == COUNTS


@pytest.mark.parametrize(
    "text", ["12000", "12,000", "12.000", "12\u202f000", "12'000", "12,000.00", "1.2E+04"]
)
def test_a_count_may_have_any_thousands_separator(text):
    assert whole_number(text) == 12_000


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_running_text_counts_words_but_not_what_contractions_happen_to_spell(encoding):
    text = "She’ll see the House, 2 cafés and a café-house.\r\nL'eau!"
    assert counts_of(text.encode(encoding)) == (10, {"CAFE": 1, "EAU": 1, "HOUSE": 2})


@pytest.mark.parametrize("start", ["", " ", "  ", "   ", "    ", "     "])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "cp1252"])
def test_no_word_or_character_is_cut_where_a_piece_ends(start, encoding):
    times = PIECE // 4
    assert counts_of((start + "café " * times).encode(encoding)) == (times, {"CAFE": times})


@pytest.mark.parametrize("first", ["café ", "cafe "])
def test_later_bytes_of_another_encoding_spoil_only_their_own_words(first):
    times, counting = PIECE // 2, tally.Tally(LEXICON)
    data = first.encode() * times + "éemu houseés ".encode("cp1252") + "café".encode()
    counting.add(CorpusReader().read(io.BytesIO(data), "corpus")[1])
    assert counting.corpus("corpus").counts() == (times + 3, {"CAFE": times + 1})
    assert counting.spoiled == 2


def test_a_corpus_may_name_its_encoding():
    assert counts_of(V2.encode("mac-roman"), encoding="mac-roman") == COUNTS


def test_memory_does_not_grow_with_the_number_of_different_tokens(monkeypatch):
    monkeypatch.setattr(tally, "MOST_PENDING", 5_000)

    def peak(tokens):
        counting = tally.Tally(LEXICON)
        tracemalloc.start()
        counting.add(("".join(letters), 1) for letters in islice(product("bcdfghjk", repeat=7), tokens))
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    assert peak(60_000) < 1.2 * peak(12_000)


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("word,count\nhouse,12\ncafé,0.5", {}, "row 3: the count '0.5' is not a whole number"),
        ("word,count\nhouse,-3", {}, "row 2: the count '-3'"),
        ("word,count\nhouse,1,234", {}, "row 2: too many cells"),
        ("70,house,50\n20,café,40", {}, "row 1: several columns have numbers"),
        ("word,count\nhouse,1e99", {}, "add up to more than the limit"),
        ("a house\t1990\t5\t1", {}, "row 1: 'a house' is a phrase"),
        (V2 + "house\t19", {}, "row 9: .* is not a row of an Ngram file"),
        ("headline,body\nNews,A house fell down", {"name": "news.csv"}, "no columns headed"),
        ("a house", {"since": 1990}, "has no years"),
        ("кошка", {}, "no words of the word list"),
        ("", {}, "is empty"),
        (b"house\ncaf\xe9", {"encoding": "utf-8"}, "line 2: 'caf\ufffd' is not utf-8"),
        ("house", {"encoding": "klingon"}, "cannot be read as 'klingon'"),
        (gzip.compress(V2.encode())[:-9], {}, "damaged or unfinished gzip"),
        (gzip.compress(b"." * 2**21), {"most_megabytes": 1}, "unpacks to more than the limit of 1 MB"),
        (gzip.compress(V2.encode() + b"." * 2**21), {}, "row 9: longer than the limit"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_corpus_that_cannot_be_counted_is_refused_with_the_cause(content, options, message):
    with pytest.raises(InputError, match=message):
        counts_of(content, **options)


def test_words_rank_by_their_count_then_their_lemmas_and_then_as_they_did():
    rated = rated_by(Corpus.of(10**7, {"EMU": 1001, "EAU": 1000, "CAFE": 9, "GONE": 5}), LEXICON)
    by_rank = [rated.word(index) for index in rated.rank.argsort()]
    assert by_rank == ["EMU", "EAU", "CAFE", "EMUS", "HOUSE", "TOTAL", "SHELL"]
    assert [rated.zipf(rated.find(word)) for word in ("EAU", "CAFE", "HOUSE")] == [5, 2.95, 0]


def test_a_word_seen_only_twice_stays_below_the_featured_tier():
    rated = rated_by(Corpus.of(1000, {"EMU": 2, "EAU": 3}), LEXICON)
    assert [rated.zipf(rated.find(word)) for word in ("EMU", "EAU")] == [2.99, 6.48]


@pytest.mark.parametrize(
    "text",
    [
        "101\thouse\t1234567\n102\tcafé\t1200\n103\tzzz\t33",
        "7\thouse\t1234567\n90\tcafé\t1200\n400\tzzz\t33",
        "id\tword\tcount\n7\tcafé\t1200\n3\thouse\t1234567\n9\tzzz\t33",
        "ngram,freq,cumshare\nhouse,1234567,0.9\ncafé,1200,0.99\nzzz,33,1.0",
        "house,1234567,90.1%\ncafé,1200,99.2%\nzzz,33,100%",
        "n/a\thouse\t1234567\n2\tcafé\t1200\n3\tzzz\t33",
        "rank word count\n1 house 1234567\n2 café 1200\n3 zzz 33",
        "1 house 1,234,567\n2 café 1,200\n3 zzz 33",
        "  1.  house  1234567\n  2.  café  1200\n  3.  zzz  33",
        "house 1234567 0.9\ncafé 1200 0.01\nzzz 33 0.001",
        "house 1 234 567\ncafé 1 200\nzzz 33",
        '1\thouse\t1234567\n2\t"\t5000\n3\tcafé\t1200\n4\t"zzz\t33',
        'house,1234567\n",5000\ncafé,1200\n"zzz,33',
        'house\t2000,1234567,9\n"_"\t2000,5,1\n"zzz"z\t2000,3,1\n"z"z"\t2000,30,1\ncafé\t2000,1200,3',
    ],
)
def test_frequency_lists_are_read_as_they_are_published(text):
    assert counts_of(text) == COUNTS


def test_a_table_with_two_columns_of_words_is_not_taken_for_running_text():
    with pytest.raises(InputError, match="several columns have words"):
        counts_of("1 house noun 50\n2 café noun 40\n3 shell verb 3")
    assert counts_of("1 the house\n2 a shell of an emu\n3 total")[1]["HOUSE"] == 1
