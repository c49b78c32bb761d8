import dataclasses
import datetime as dt
import json
import shutil

import pytest

from puzzles.dates import Days
from puzzles.errors import OutageError
from puzzles.games import making
from puzzles.games.protocol import NoPuzzleError
from puzzles.games.registry import load_game
from puzzles.monitoring.status import read_status
from puzzles.pipeline.recipes import DailyRecipes
from puzzles.pipeline.runs import Runner, backfill_spans, run_backfill, run_nightly, run_release
from puzzles.pipeline.secret import site_secret
from puzzles.pipeline.summary import RunFailedError
from puzzles.pipeline.upload import render_again
from puzzles.store.tables import State, WordRule
from tests.sites import bucket_files, dangling_links, day, key, published, slot_at, stored_documents, story


def backfill(site, first, last):
    return run_backfill(site, backfill_spans(site.settings, Days(day(first), day(last))))


@pytest.mark.unmigrated
def test_a_first_run_publishes_today_and_stocks_the_days_ahead(new_site, database_url):
    site = new_site(database_url=database_url)
    summary = run_nightly(site)
    assert (summary.stored.total(), summary.published.total()) == (3, 1)
    assert [slot_at(site, key(n)).state for n in range(3)] == [State.PUBLISHED, State.DRAFT, State.DRAFT]
    assert slot_at(site, key(3)) is None
    assert story(site, key()) == [
        (1, "generated", "pipeline"),
        (1, "approved", "policy"),
        (1, "published", "pipeline"),
    ]
    assert list(published(site, key())) == [
        "schema",
        "game",
        "series",
        "language",
        "date",
        "number",
        "revision",
        "difficulty",
        "puzzle",
    ]
    assert dangling_links(bucket_files(site)) == []


def test_a_second_run_stores_and_uploads_nothing(new_site, database_url, monkeypatch):
    site = new_site(database_url=database_url)
    run_nightly(site)
    before = stored_documents(site), story(site, key())
    monkeypatch.setattr(site.bucket, "put", lambda file: pytest.fail(f"uploaded {file.key}"))
    assert run_nightly(site).headline() == "Stored 0 puzzles, published 0, uploaded 0 files."
    assert (stored_documents(site), story(site, key())) == before


def test_the_next_day_uploads_no_earlier_puzzle_or_asset(new_site, monkeypatch):
    site = new_site()
    run_nightly(site)
    site.clock.advance(days=1)
    keys, put = [], site.bucket.put
    monkeypatch.setattr(site.bucket, "put", lambda file: (keys.append(file.key), put(file)))
    run_nightly(site)
    assert keys.index("v1/en/2027-01-05/strands.json") < keys.index("v1/en/latest.json")
    assert [name for name in keys if "2027-01-04" in name or name.startswith("assets/")] == []


def test_nothing_of_tomorrow_is_anywhere_in_the_bucket(new_site):
    site = new_site(games="strands,wordsearch")
    run_nightly(site)
    everything = "\n".join(name + body.decode(errors="replace") for name, body in bucket_files(site).items())
    for (slot, _), text in stored_documents(site).items():
        grid = json.dumps(json.loads(text)["puzzle"]["grid"], separators=(",", ":"))
        assert (grid in everything, str(slot.date) in everything) == (slot.date == day(0),) * 2


def test_a_date_opens_at_midnight_in_its_languages_zone(new_site):
    site = new_site(
        languages="en,sv", timezone="America/Los_Angeles", language={"sv": {"timezone": "Europe/Stockholm"}}
    )
    run_nightly(site)
    site.clock.now = dt.datetime(2027, 1, 4, 22, 59, tzinfo=dt.UTC)
    assert run_release(site).published.total() == 0
    site.clock.advance(minutes=1)
    run_release(site)
    assert published(site, key(1, language="sv"))
    assert not published(site, key(1, language="en"))


def test_after_three_missed_nights_the_next_run_ends_as_if_none_was_missed(new_site, tmp_path):
    steady, interrupted = new_site(tmp_path / "a", days_ahead=1), new_site(tmp_path / "b", days_ahead=1)
    for night in range(5):
        run_nightly(steady)
        if night in (0, 4):
            run_nightly(interrupted)
        steady.clock.advance(days=1)
        interrupted.clock.advance(days=1)
    assert stored_documents(interrupted) == stored_documents(steady)
    assert all(published(interrupted, key(n)) == published(steady, key(n)) is not None for n in range(5))


def test_a_release_makes_todays_puzzle_when_the_stock_has_run_out(new_site):
    site = new_site(days_ahead=0)
    run_nightly(site)
    site.clock.advance(days=2)
    run_release(site)
    assert published(site, key(2))
    assert read_status(site).series[0].gaps == [day(1)]


def test_a_game_added_later_starts_on_that_day(new_site):
    run_nightly(new_site())
    site = new_site(games="strands,hex")
    site.clock.advance(days=1)
    run_nightly(site)
    assert (slot_at(site, key(0, "hex")), slot_at(site, key(1, "hex")).state) == (None, State.PUBLISHED)


def test_changed_word_data_leaves_stored_puzzles_the_same_bytes(new_site):
    site = new_site(games="boggle")
    run_nightly(site)
    before, files = stored_documents(site), bucket_files(site)
    with site.store.writing() as session:
        for entry in json.loads(before[key(1, "boggle"), 1])["puzzle"]["words"]:
            session.add(WordRule(language="en", word=entry["word"], display=entry["display"], kind="bonus"))
    render_again(site, run_nightly(site))
    assert bucket_files(site) == files
    site.clock.advance(days=1)
    run_nightly(site)
    assert stored_documents(site).items() > before.items()
    assert site.bucket.get("v1/en/2027-01-05/boggle.json").decode() == before[key(1, "boggle"), 1]


def test_dates_filled_in_any_order_and_on_any_number_of_workers_give_the_same_bytes(new_site, tmp_path):
    games = "strands,wordsearch"
    at_once, in_pieces = (
        new_site(tmp_path / "a", games=games, workers=2),
        new_site(tmp_path / "b", games=games),
    )
    backfill(at_once, 1, 40)
    for first, last in ((30, 40), (1, 9), (5, 35)):
        backfill(in_pieces, first, last)
    assert len(stored_documents(at_once)) == 80
    assert stored_documents(in_pieces) == stored_documents(at_once)


def test_generate_prints_what_the_nightly_run_stores(new_site):
    site = new_site(games="strands,wordsearch")
    run_nightly(site)
    for (slot, _), text in stored_documents(site).items():
        source = DailyRecipes(site.settings.series("en", slot.game), "test", site.newsroom("en"))
        number = 1 + (slot.date - day(0)).days  # only a site has numbers
        assert source.document(slot.date).model_copy(update={"number": number}).to_json() == text


def test_difficulty_climbs_through_the_week(new_site):
    site = new_site(games="hex", days_ahead=6)
    run_nightly(site)
    week = [slot_at(site, key(n, "hex")).difficulty for n in range(7)]
    assert week == ["easy"] * 2 + ["medium"] * 3 + ["hard"] * 2


def test_each_site_makes_a_secret_of_its_own_and_keeps_it(new_site, tmp_path):
    first, second = (site_secret(new_site(tmp_path / name, secret=None)) for name in "ab")
    assert first != second
    assert site_secret(new_site(tmp_path / "a", secret=None)) == first


@pytest.mark.parametrize("error", [NoPuzzleError("out of steps"), ZeroDivisionError("a bug")])
def test_a_slot_that_fails_is_named_and_the_rest_goes_on(new_site, monkeypatch, error):
    site, game = new_site(), load_game("strands")
    generate = game.generate

    def fail_on_wednesday(request):
        if request.difficulty == "medium":
            raise error
        return generate(request)

    monkeypatch.setattr(game, "generate", fail_on_wednesday)
    with pytest.raises(RunFailedError, match=f"strands en 2027-01-06: .*{error}"):
        run_nightly(site)
    assert published(site, key())
    assert not read_status(site).last_runs[0].ok
    monkeypatch.undo()
    assert run_nightly(site).stored.total() == 1


def test_a_puzzle_that_breaks_a_rule_is_never_stored(new_site, monkeypatch):
    site, game = new_site(days_ahead=0), load_game("strands")
    generate = game.generate

    def drop_a_word(request):
        puzzle = generate(request)
        return puzzle.model_copy(update={"words": puzzle.words[1:]})

    monkeypatch.setattr(game, "generate", drop_a_word)
    with pytest.raises(RunFailedError, match="C1"):
        run_nightly(site)
    assert stored_documents(site) == {}


def test_a_puzzle_outside_its_band_is_refused(monkeypatch, new_site):
    site, game = new_site(), load_game("strands")
    generate = game.generate
    monkeypatch.setattr(game, "generate", lambda r: generate(dataclasses.replace(r, difficulty="hard")))
    with pytest.raises(making.BrokenPuzzleError, match="outside the easy band"):
        DailyRecipes(site.settings.scheduled[0], "test", site.newsroom("en")).document(day(0))


def test_a_deleted_site_is_published_again(new_site):
    site = new_site()
    run_nightly(site)
    files = bucket_files(site)
    shutil.rmtree(site.bucket.url)
    run_release(site)
    assert bucket_files(site) == files


def test_today_goes_out_though_the_stocking_breaks_down(new_site):
    def broken(batches, jobs):
        raise OutageError("a worker process died")

    site = new_site()
    run_nightly(site)
    site.clock.advance(days=1)
    assert read_status(site).series[0].overdue == [day(1)]
    with pytest.raises(RunFailedError, match="worker process died"):
        run_nightly(site, Runner(batches=broken))
    assert published(site, key(1))
    assert read_status(site).series[0].overdue == []


def test_a_slot_whose_theme_makes_no_puzzle_gets_another_in_the_same_run(new_site, monkeypatch):
    site, game = new_site(), load_game("strands")
    generate, hopeless = game.generate, []

    def fail_on_the_first_theme(request):
        hopeless[:] = hopeless or [request.theme]
        if request.theme in hopeless:
            raise NoPuzzleError("out of steps")
        return generate(request)

    monkeypatch.setattr(game, "generate", fail_on_the_first_theme)
    assert backfill(site, 5, 6).stored.total() == 2
