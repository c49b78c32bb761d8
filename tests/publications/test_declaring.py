import pytest

from puzzles.errors import InputError
from puzzles.settings import load_settings
from puzzles.settings.load import load_standbys
from puzzles.settings.publication_checks import publication_notices

EXAMPLE = """
[series.tough]
game = "wordsearch"
[series.kids]
game = "wordsearch"
languages = ["en"]
[publications.bugle]
publish_url = "s3://bugle/puzzles"
series = ["strands", "tough", "kids"]
site = { name = "The Bugle" }
"""


@pytest.fixture
def load(tmp_path):
    def load(text, how=load_settings, **environment):
        (tmp_path / "puzzles.toml").write_text(text)
        return how({"PUZZLES_CONFIG": str(tmp_path / "puzzles.toml"), **environment})

    return load


def test_a_publication_has_its_own_address_look_and_series(load):
    settings = load('languages = ["en", "sv"]' + EXAMPLE)
    bugle = settings.publication("Bugle")
    assert (bugle.bucket, bugle.site.name, bugle.languages) == (
        "s3://bugle/puzzles",
        "The Bugle",
        ("en", "sv"),
    )
    assert (settings.publications_of("sv", "tough"), settings.publications_of("en", "hex")) == ([bugle], [])
    [notice] = publication_notices(settings)
    assert notice.startswith("No publication carries boggle (en, sv), hex (en, sv), lexagons")
    with pytest.raises(InputError, match="Did you mean 'bugle'"):
        settings.publication("bugel")


def test_the_top_level_look_is_shared_but_its_addresses_belong_to_one_site(load, tmp_path):
    text = """
    publish_url = "old"
    standby_url = "spare"
    site = { name = "Group", url = "https://old.example/", maker = true }
    publications.old = {}
    publications.new = { publish_url = "new", site = { name = "New", templates = "look" } }
    """
    old, new = load(text).every_publication
    assert (old.bucket, old.standby_url) == (f"{tmp_path}/old", f"{tmp_path}/spare")
    assert (old.site.name, old.site.url) == ("Group", "https://old.example/")
    assert (new.standby_url, new.site.url, new.site.name, new.site.maker) == (None, None, "New", True)
    assert new.site.templates == tmp_path / "look"
    assert [each.name for each in load('games = ["typo"]\n' + text, load_standbys)] == ["old"]
    with pytest.raises(InputError, match="inside the published site of new"):
        load(text).require_private(tmp_path / "new" / "dump.jsonl")


@pytest.mark.parametrize(
    ("second", "message"),
    [
        (
            'publish_url = "s3://bugle/puzzles/"',
            "bugle.publish_url is the same place as publications.b.publish_url",
        ),
        (
            'publish_url = "s3://bugle/puzzles/kids"',
            "b.publish_url lies inside publications.bugle.publish_url",
        ),
        (
            'standby_url = "s3://bugle/puzzles/next"',
            "b.standby_url lies inside publications.bugle.publish_url",
        ),
        ('publish_url = "b"\nstandby_url = "b/next"', "publications.b: standby_url lies inside the site"),
        ("[publications.c]", "b.publish_url is the same place as publications.c.publish_url"),
        ('publish_url = "."', "publications.b.publish_url is a folder that holds"),
        ('series = ["kidz"]', "publications.b.series: unknown game or series 'kidz'. Did you mean 'kids'"),
        ("series = []", "publications.b.series: name at least one"),
        ('languages = ["sv"]', "publications.b.languages: there is no sv edition"),
        ('serie = ["kids"]', "unknown key 'serie'. Did you mean 'series'"),
        ('site.nam = "B"', "publications.b.site.nam: unknown key 'nam'. Did you mean 'name'"),
        ("[publications.Bugle]", "are the same id"),
        ('[publications."a b"]', "'a b' cannot name a publication"),
        (
            'site.url = "https://x.example"\n[publications.c]\npublish_url = "c"\nsite.url = "https://x.example/"',
            "publications b and c have the same site.url",
        ),
    ],
)
def test_a_slip_is_named(load, second, message):
    with pytest.raises(InputError) as refusal:
        load(f'languages = ["en"]{EXAMPLE}[publications.b]\n{second}')
    assert message in str(refusal.value)


def test_what_is_set_and_has_no_effect_is_pointed_out(load):
    settings = load("games = []" + EXAMPLE, PUZZLES_PUBLISH_URL="s3://old", PUZZLES_STANDBY_URL="s3://spare")
    assert [line.split(",")[0].split(":")[0] for line in publication_notices(settings)] == [
        "bugle",
        "The top-level publish_url is not used",
        "The top-level standby_url is not used",
    ]
