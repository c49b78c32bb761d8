"""What rendering skips or remembers changes nothing that it writes."""

import json

import pytest

from puzzles.games.document import compact_json
from puzzles.games.registry import GAME_IDS
from puzzles.rendering import jinja
from puzzles.rendering.compiled import CompiledTemplates
from puzzles.rendering.pages import try_game
from tests.logos import SPONSOR
from tests.samples import sample_document


@pytest.mark.parametrize("game", GAME_IDS)
def test_our_games_pass_what_a_plug_in_is_put_through_and_their_json_is_the_models(site, game):
    try_game(game)
    document = sample_document(game).model_copy(update={"sponsor": SPONSOR, "note": "Å </script>"})
    whole, page, *_ = (file.body for file in site.puzzle(document))
    assert whole.decode() == document.to_json() == compact_json(document.model_dump(mode="json"))
    data = json.loads(page.decode().partition('id="data">')[2].partition("</script>")[0])
    assert data["document"] == document.model_dump(mode="json", exclude={"sponsor": {"logo"}})


def test_a_compiled_template_is_kept_on_disk_unless_it_changes_or_is_damaged(tmp_path, monkeypatch):
    compiled = []

    class Counting(jinja.SiteEnvironment):
        def compile(self, source, *place):
            compiled.append(source)
            return super().compile(source, *place)

    def in_a_new_process(source):
        monkeypatch.setattr(jinja, "_COMPILED", CompiledTemplates())
        return Counting(lambda _: source).get_template("page.html").render(word="<a>")

    monkeypatch.setenv("PUZZLES_CACHE", str(tmp_path))
    assert [in_a_new_process("{{ word }}") for _ in "ab"] == ["&lt;a&gt;"] * 2
    assert (in_a_new_process("new"), compiled) == ("new", ["{{ word }}", "new"])
    [kept] = (tmp_path / "templates").iterdir()
    kept.write_bytes(kept.read_bytes().replace(b"new", b"old"))
    assert in_a_new_process("new") == "new"
    kept.unlink()
    kept.mkdir()
    assert (in_a_new_process("new"), len(compiled)) == ("new", 4)
