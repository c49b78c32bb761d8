"""What is taken as a sponsor's name, link and logo."""

import random
from io import BytesIO

import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from puzzles.errors import InputError
from puzzles.games.document import parse_document
from puzzles.sponsors import MOST_LOGO_BYTES, Sponsor, TypedSponsor
from puzzles.words.language import load_language
from puzzles.words.themes import read_themes
from tests.logos import SPONSOR, logo_file


def with_logo(logo):
    return TypedSponsor("Fizz", logo=logo).in_place_of(None)


def saved(image, format="PNG"):
    image.save(file := BytesIO(), format)
    return file.getvalue()


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP", "GIF"])
def test_a_logo_becomes_a_small_png_which_is_taken_again_as_it_is(format):
    sponsor = with_logo(logo_file(format))
    image = Image.open(BytesIO(sponsor.png))
    assert (image.format, image.size, with_logo(sponsor.logo)) == ("PNG", (480, 160), sponsor)
    red, green, *_ = image.convert("RGBA").getpixel((80, 80))
    assert (red > 180, green < 40) == (True, True)


def test_only_the_pixels_of_a_logo_are_kept():
    (info := PngInfo()).add_text("Comment", "<script>alert(1)</script>")
    sent = logo_file(size=(120, 40), pnginfo=info) + b"<script>alert(2)</script>"
    assert with_logo(sent) == with_logo(logo_file(size=(120, 40)))


def test_a_photograph_is_made_light_enough():
    noise = Image.frombytes("RGB", (480, 160), random.Random(1).randbytes(3 * 480 * 160))
    sponsor = with_logo(saved(noise))
    assert (len(sponsor.png) <= MOST_LOGO_BYTES, with_logo(sponsor.logo)) == (True, sponsor)


@pytest.mark.parametrize(
    ("logo", "cause"),
    [
        (b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>', "SVG, which can hold"),
        (b"%PDF-1.4", "not a whole PNG"),
        (logo_file()[:900], "not a whole PNG"),
        (logo_file(colour="white"), "white or empty"),
        (saved(Image.new("1", (5000, 4000))), "16,000,000 pixels"),
        (bytes(3_000_000), "limit of 2 MB"),
        ("https://fizz.example/logo.png", "nothing is fetched"),
        ("data:image/png;base64,A", "not a whole PNG"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_logo_is_refused_with_the_cause(logo, cause):
    with pytest.raises(InputError, match=cause):
        with_logo(logo)


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP", "GIF"])
def test_a_spoiled_logo_is_taken_or_refused_and_never_crashes(format):
    rng, whole, refused = random.Random(2), logo_file(format, (60, 20)), 0
    for place in range(0, 120, 3):
        spoiled = bytearray(whole)
        spoiled[place] = rng.randrange(256)
        try:
            assert with_logo(bytes(spoiled)).png.startswith(b"\x89PNG")
        except InputError:
            refused += 1
    assert refused


@pytest.mark.parametrize(
    "link",
    [
        *("http://fizz.example", "javascript:alert(1)", "fizz.example", "https://", "https://fizz"),
        *("https://a.example@b.example", 'https://a.example/"x', "https://a.example/ b", "https://[a.b"),
        *("https://a.example:port/", "https://a.example/\u202e"),
    ],
)
def test_only_an_https_link_is_taken(link):
    with pytest.raises(InputError, match="https address"):
        TypedSponsor("Fizz", link).in_place_of(None)


def test_a_document_cannot_bring_in_another_kind_of_link():
    fields = {"game": "hex", "language": "en", "date": "2027-01-04", "revision": 1, "difficulty": "easy"}
    with pytest.raises(InputError, match=r"sponsor\.url"):
        parse_document(fields | {"puzzle": {}, "sponsor": {"name": "Fizz", "url": "javascript:alert(1)"}})


def test_what_is_left_empty_stays_but_another_sponsor_gets_nothing_of_the_last():
    assert TypedSponsor().in_place_of(SPONSOR) == SPONSOR
    assert TypedSponsor(link="-").in_place_of(SPONSOR) == Sponsor(name=SPONSOR.name, logo=SPONSOR.logo)
    assert TypedSponsor("Buzz\u202e\n").in_place_of(SPONSOR) == Sponsor(name="Buzz")
    assert TypedSponsor("-").in_place_of(SPONSOR) is None
    with pytest.raises(InputError, match="needs a name"):
        TypedSponsor(link="https://fizz.example").in_place_of(None)


def test_a_theme_in_toml_names_its_logo_by_a_path_from_its_folder(tmp_path):
    (tmp_path / "fizz.png").write_bytes(logo_file())
    (tmp_path / "ours.toml").write_text(
        '[pop]\nclue = "Pop"\nspangrams = ["soft drinks"]\nwords = ["7Up=SEVENUP"]\n'
        'sponsor = { name = "Fizz", logo = "fizz.png" }\n'
    )
    [theme] = read_themes(tmp_path / "ours.toml", load_language("en").alphabet)
    assert (theme.sponsor.logo, theme.words) == (SPONSOR.logo, (("SEVENUP", "7Up"),))
