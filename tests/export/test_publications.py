"""Whose name and links an export has, where there are several publications."""

from tests.cli.conftest import puzzles as puzzles

SETTINGS = """
languages = ["en"]
games = ["strands", "boggle"]
days_ahead = 1
game.boggle.candidates = 1
[publications.bugle]
publish_url = "bugle"
series = ["strands"]
site = { name = "The Bugle", url = "https://bugle.example/" }
[publications.post]
publish_url = "post"
site = { name = "The Post", url = "https://post.example/" }
"""


def test_an_export_is_for_one_publication_and_has_only_its_series(puzzles, tmp_path, remembering):
    def sites_linked(flags):
        done = puzzles(f"export {flags} --format email --out mail/day.html")
        text = (tmp_path / "mail/day.html").read_text()
        return [text.count(f"https://{name}.example/") // 2 for name in ("bugle", "post")], done.err

    (tmp_path / "puzzles.toml").write_text(SETTINGS)
    assert puzzles("backfill --from today --to today").status == 0
    counts, told = sites_linked("")
    assert (counts, "This is for bugle. For another, give --publication: post." in told) == ([1, 0], True)
    assert (sites_linked("--publication post")[0], sites_linked("boggle")[0]) == ([0, 2], [0, 1])
    for flags, cause in (
        ("boggle --publication bugle", "does not carry boggle"),
        ("--publication bugel", "mean"),
    ):
        refused = puzzles(f"export {flags}")
        assert (refused.status, cause in refused.err) == (2, True)
