import csv
import io
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzles.errors import InputError
from puzzles.importing.readers.formulas import guarded, unguarded, write_csv
from puzzles.importing.readers.tables import read_table
from puzzles.importing.readers.wordlist import MOST_MEGABYTES, parse_word_list, read_word_list
from puzzles.textfile import MEGABYTE, decode
from puzzles.words.alphabet import Alphabet
from tests.sites import run_command
from tests.spreadsheets import WAYS_TO_SAVE, as_workbook

LATIN = Alphabet("ABCDEFGHIJKLMNOPQRSTUVWXYZ")


def words_of(content, name="list.txt"):
    data = content.encode() if isinstance(content, str) else content
    return [word.display for word in parse_word_list(data, name, LATIN)]


@pytest.mark.parametrize("way", WAYS_TO_SAVE)
def test_a_column_of_words_reads_alike_however_it_was_saved(way):
    data = WAYS_TO_SAVE[way]([["word"], ["apple"], ["café"], ["ice cream"], ["word"]])
    assert words_of(data, "list.csv") == ["apple", "café", "ice cream", "word"]


@pytest.mark.parametrize(
    "text",
    [
        "apple\nice cream\nplum",
        "apple, ice cream; plum",
        "apple,ice cream,\nplum,\nAPPLE\n",
        "# Fruit, mostly\napple  # red, or green\nice cream\n\nplum\n\x1a",
        "Fruit for Monday:\n- apple\n• ice cream\n* plum",
        "1. apple\n2) ice cream\n3.plum",
        '“apple”\n"ice cream"\nplum',
        "apple\t12\nice cream\t1,200\nplum\t3",
        "word,score\napple,12\nice cream,2\nplum,3",
        "| Word | Note |\n| --- | --- |\n| apple | red |\n| ice cream | |\n| plum | |",
        "\ufeffapple\r\r\n\ufeffice cream\r\r\npl\u00adum",
    ],
)
def test_a_typed_list_gives_just_its_words(text):
    assert words_of(text) == ["apple", "ice cream", "plum"]


@pytest.mark.parametrize(
    "text", ["WORD", "WORD\n", "WORD\nDOOR\n", "DOOR\nWORD\nROW", "WORD, DOOR\nROW, ROD"]
)
def test_in_a_plain_list_word_is_a_word(text):
    assert "WORD" in words_of(text)


@pytest.mark.parametrize("line", ["word, start, end", "word, note, song, tune"])
def test_a_typed_line_of_words_is_not_taken_for_a_header(line):
    assert words_of(f"{line}\nplay, game") == [*line.split(", "), "play", "game"]


def test_commas_inside_every_rows_cells_are_not_taken_for_the_separator():
    table = read_table(b"storm;March 14, 2027\nflood;April 2, 2027\n", "bans.csv", 10)
    assert table.rows[0].cells == ("storm", "March 14, 2027")


def test_a_spreadsheets_true_and_false_are_words_again():
    assert words_of(as_workbook([[True], [False]]), "list.xlsx") == ["true", "false"]


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ("apple\nword\npear", "a.csv", "row 2: 'word' may be a word or the header"),
        ("Animal,Size\ncat,small", "a.csv", "row 1: several columns are filled"),
        ("word\ncat,dog", "a.csv", "row 2: 'dog' is under no heading"),
        ("word\ncat\n#REF!", "a.csv", "row 3: '#REF!' has '#'"),
        ('cat\n"dog\nemu', "a.txt", "row 2: a quotation mark is never closed"),
        ("cat dog emu", "a.txt", "looks like several words"),
        ("c4t\ndog\n3mu", "a.txt", "row 1: 'c4t' has '4'.*; row 3: '3mu' has '3'"),
        ("c4t\n" * 99, "a.txt", "row 5: [^;]*; and more$"),
        ("cat\ncafé".encode("mac-roman"), "a.txt", "row 2: 'cafŽ' has 'Ž'.*--encoding"),
        ("café\n".encode() + "crème".encode("cp1252"), "a.txt", "row 1: 'cafÃ©' has .*as UTF-8"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "a.xls", "old or password-protected Office file"),
        (b"{\\rtf1 cat}", "a.txt", "rich text"),
        (b"PK\x03\x04 and no more", "a.xlsx", "not a readable xlsx"),
        (as_workbook([["cat"]], [["dog"]]), "a.xlsx", "several sheets"),
        (
            as_workbook([["cat"], ["=LOWER(A1)"]], formulas=True),
            "a.xlsx",
            "cell A2: the formula has no value",
        ),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_an_ambiguous_or_unreadable_file_is_refused_with_its_row_and_cause(content, name, message):
    with pytest.raises(InputError, match=message):
        words_of(content, name)


def test_files_past_the_limits_are_refused(tmp_path):
    (large := tmp_path / "large.txt").write_bytes(b"a" * (MOST_MEGABYTES * MEGABYTE + 1))
    with pytest.raises(InputError, match="limit of 16 MB"):
        read_word_list(large, LATIN)
    for data in b"cat\n" * 11, as_workbook([["cat"]] * 11):
        assert len(read_table(data, "a", 11).rows) == 11
        with pytest.raises(InputError, match="limit of 10 rows"):
            read_table(data, "a", 10)
    with zipfile.ZipFile(swollen := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(33 * MEGABYTE))
    with pytest.raises(InputError, match="unpacks to more than the limit of 32 MB"):
        words_of(swollen.getvalue())


@given(st.text('word ,;\t\n\r"#:=é1-|`', max_size=40), st.sampled_from(["a.txt", "a.csv"]))
def test_any_text_gives_words_or_one_plain_line(text, name):
    try:
        lines = words_of(text, name)
    except InputError as error:
        lines = [str(error)]
    assert lines
    assert not any("\n" in line for line in lines)


@given(st.text("=+-@'\"; \ta＝", max_size=8))
def test_a_written_cell_is_never_a_formula_and_comes_back_as_it_was(cell):
    text = decode(write_csv(["id", "clue"], [["x", cell]]), "a.csv")
    for delimiter in ",;":
        cells = [each for row in csv.reader(io.StringIO(text), delimiter=delimiter) for each in row]
        assert not any(each.lstrip().startswith(tuple("=+-@＝")) for each in cells)
    assert unguarded(guarded(cell)) == cell


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Birds\n\nowl\nwren", "owl wren"),
        ("Year 3, week 2\n\nowl\nwren", "owl wren"),
        ("Birds\n=====\nowl, wren", "owl wren"),
        ("emu\n\nowl\n\nwren", "emu owl wren"),
        ("emu\n# small ones\nowl\nwren", "emu owl wren"),
        ("emu, rhea\n\nowl, wren\ntit, jay", "emu rhea owl wren tit jay"),
    ],
)
def test_a_title_above_an_empty_line_is_left_out(text, words):
    assert words_of(text) == words.split()


@pytest.mark.parametrize(
    ("text", "name"),
    [("word", "a.csv"), ("Words\n", "a.txt"), ("Birds\n\nword", "a.csv"), ("word,note", "a.txt")],
)
def test_a_header_alone_is_no_word(text, name):
    with pytest.raises(InputError, match="only a header"):
        words_of(text, name)


def test_generate_tells_of_a_title_and_takes_a_drawn_shape_and_a_message(tmp_path):
    (tmp_path / "birds.txt").write_text("Garden birds\n\nowl\nwren\nrobin\n")
    (tmp_path / "shape.txt").write_text(".######.\n" + "########\n" * 7)
    flags = ["--words", "birds.txt", "--shape", "shape.txt", "--message", "Well done"]
    done = run_command("generate", "wordsearch", *flags, cwd=tmp_path, PUZZLES_SECRET="s" * 32)
    assert "Row 1, 'Garden birds', is taken for a title" in done.stderr
    puzzle = json.loads(done.stdout)["puzzle"]
    assert {entry["word"] for entry in puzzle["words"]} == {"OWL", "WREN", "ROBIN"}
    assert puzzle["outside"] == [[0, 0], [0, 7]]
    assert "WELLDONE" in puzzle["message"].values()
