import re

from puzzles.games.registry import GAME_IDS, load_game
from puzzles.rendering.site_settings import SiteSettings
from puzzles.settings import Settings, load_settings
from puzzles.settings.starter import EXAMPLES, starter_file

SETTING = re.compile(r"^# ([\w.]+) = .*", re.MULTILINE)


def loaded(path, text):
    path.write_text(text, encoding="utf-8")
    return load_settings({"PUZZLES_CONFIG": str(path)})


def test_init_writes_a_file_that_changes_nothing_and_never_overwrites(puzzles, tmp_path):
    file = tmp_path / "puzzles.toml"
    own = file.read_text()
    assert (puzzles("init").status, file.read_text()) == (2, own)
    file.unlink()
    before = load_settings()
    assert puzzles("init").status == 0
    assert file.read_text(encoding="utf-8") == starter_file()
    assert load_settings().model_dump() == before.model_dump()


def test_a_folder_that_is_not_there_is_named(puzzles, monkeypatch):
    monkeypatch.setenv("PUZZLES_CONFIG", "nowhere/puzzles.toml")
    status, _, said = puzzles("init")
    assert (status, "nowhere" in said) == (2, True)


def test_every_setting_is_in_it():
    keys = SETTING.findall(starter_file())
    options = [
        f"game.{game}.{key}" for game in GAME_IDS for key in load_game(game).options_model.model_fields
    ]
    for name in (
        *(field.alias or name for name, field in Settings.model_fields.items()),
        *(f"site.{key}" for key in SiteSettings.model_fields),
        *options,
        *EXAMPLES,
    ):
        assert any(f"{key}.".startswith(f"{name}.") for key in keys), name


def test_each_line_works_alone_and_is_the_default_unless_it_says_otherwise(tmp_path):
    def meaning(settings):
        return settings.model_dump(exclude={"game", "secret"}), settings.scheduled

    (tmp_path / EXAMPLES["language_folder"]).mkdir()
    path, text = tmp_path / "puzzles.toml", starter_file()
    default = meaning(loaded(path, ""))
    for line in SETTING.finditer(text):
        found = meaning(loaded(path, line[0][2:]))
        block = text[: line.start()].rpartition("\n\n")[2].replace("\n## ", " ")
        assert found == default or "For example:" in block, line[0]
    assert loaded(path, re.sub(r"(?m)^# ", "", text)).dask_scheduler
