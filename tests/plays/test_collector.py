import io
import json
import socket
import statistics
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import select

from puzzles.editorial import review
from puzzles.errors import OutageError
from puzzles.pipeline.runs import run_nightly
from puzzles.plays.counting import Counts, rounded_seconds
from puzzles.plays.figures import median
from puzzles.plays.rate import RateLimit
from puzzles.store import transfer
from puzzles.store.database import Store
from puzzles.store.dumpfile import read_dump, write_dump
from puzzles.store.plays import MOST_REFUSED, PlayCount
from tests.faults.endings import correct
from tests.plays.players import answers, collecting, counted, end, nonsense, start
from tests.sites import day, decide, key, published
from tools.testbed.servers import Postgres


@pytest.fixture
def stocked(new_site):
    def stocked(**settings):
        run_nightly(site := new_site(days_ahead=1, **settings))
        return site, published(site, key())["puzzle"]

    return stocked


def dumped(site):
    with transfer.snapshot(site.store) as whole:
        write_dump(whole, file := io.BytesIO())
    return file.getvalue()


def test_plays_are_counted_under_any_content_type_and_go_through_a_dump(
    stocked, database_url, new_site, tmp_path
):
    site, puzzle = stocked(database_url=database_url)
    tried = next(iter(nonsense(puzzle)))
    with collecting(site) as send:
        for kind in ("text/plain;charset=UTF-8", "application/json", "application/x-www-form-urlencoded", ""):
            assert send(content=json.dumps(start()), headers={"Content-Type": kind}) == 204
        assert send(end(seconds=50, refused=[tried, tried, tried.lower()])) == 204
        assert send(end(seconds=71.2, hints=2, refused=[tried])) == 204
        assert send(end(outcome="revealed", seconds=9_000, hints=10**12)) == 204
    (row,) = counted(site)
    assert (row.starts, row.ends, row.wins, row.median_seconds) == (4, 3, 2, 60.5)
    assert (row.refused, row.hints) == ({tried: 2}, {0: 1, 2: 1, 20: 1})
    moved = new_site(tmp_path / "moved")
    transfer.restore(moved.store, read_dump(io.BufferedReader(io.BytesIO(dumped(site))), "it"), "it")
    assert counted(moved) == [row]


def test_nothing_is_kept_of_the_player_nor_any_word_that_is_not_the_boards(stocked, caplog):
    site, puzzle = stocked()
    caplog.set_level("DEBUG", "aiohttp")
    caplog.set_level("DEBUG", "puzzles")
    words = ["PRIVATE NOTE", "PRIVATEPRIVATE", "<b>", "\x00", "", "A" * 5_000, *answers(puzzle)[:2]]
    headers = {"User-Agent": "private", "Cookie": "id=private", "X-Forwarded-For": "192.0.2.77"}
    with collecting(site, proxies=1) as send:
        event = end(found=words * 2, refused=[*words[:-3], *words[-2:], puzzle["bonus"][0]], player="private")
        answer = send.client.post(send.url, json=event, headers=headers)
    assert (answer.status_code, "set-cookie" in answer.headers) == (204, False)
    with site.store.reading() as session:
        kept = {(row.kind, row.value): row.total for row in session.scalars(select(PlayCount))}
    assert kept == dict.fromkeys([("seconds", "60"), ("hints", "0"), *(("found", w) for w in words[-2:])], 1)
    for trace in ("privatep", "private note", "id=private", '"private"', "192.0.2.77"):
        assert trace not in (dumped(site).decode() + caplog.text).lower()


def test_what_is_unpublished_malformed_or_too_long_is_refused_and_not_counted(stocked):
    site, _ = stocked()
    unpublished = [{"date": str(day(1))}, {"date": str(day(-1))}, {"revision": 2}, {"revision": 10**30}]
    unpublished += [{"language": "sv"}, {"language": "xx"}, {"series": "chess"}, {"date": "0001-01-01"}]
    malformed = [
        {"event": "pause"},
        {"date": "today"},
        {"revision": True},
        {"revision": 0},
        {"series": "\x00"},
    ]
    malformed += [
        {"outcome": None},
        {"outcome": "drew"},
        {"seconds": -1},
        {"found": "WORD"},
        {"refused": [1]},
    ]
    bodies = [b"", b"[]", b"\xff", b"[" * 9_000, json.dumps(end(seconds=float("nan"))).encode()]
    whole = json.dumps(start()).encode().ljust(16_384)
    with collecting(site) as send:
        assert {send(end(**change)) for change in unpublished} == {404}
        assert {send(end(**change)) for change in malformed} == {400}
        assert {send(content=body) for body in bodies} == {400}
        assert send.client.post(send.url, json=end(hints=-1)).text.startswith("hints: ")
        assert [send(content=whole + b" "), send(content=iter([whole, b" "]))] == [413, 413]
        assert [send.client.get(url).status_code for url in (send.url, f"{send.url}/x")] == [405, 404]
        assert send.client.options(send.url).headers["Access-Control-Allow-Origin"] == "*"
        assert send(start(), headers={"Sec-GPC": "1"}) == 204
        with socket.create_connection(("127.0.0.1", urlsplit(send.url).port), timeout=5) as slow:
            slow.sendall(b"POST /v1/plays HTTP/1.1\r\nHost: x\r\nContent-Length: 999999999\r\n\r\n")
            assert slow.recv(12) == b"HTTP/1.1 413"  # before any of the body
        assert send(content=whole) == 204
    assert [(row.starts, row.ends) for row in counted(site)] == [(1, 0)]


def test_a_release_a_correction_and_a_withdrawal_are_followed(stocked, monkeypatch):
    monkeypatch.setattr("puzzles.plays.boards.FRESH_SECONDS", 0)
    site, _ = stocked()
    decide(site, review.reject, key(1))
    run_nightly(site)
    decide(site, review.approve, key(1))
    with collecting(site) as send:
        correct(site, key())
        assert [send(start(revision=number)) for number in (1, 2)] == [204, 404]
        run_nightly(site)
        assert [send(start(revision=number)) for number in (1, 2, 3)] == [204, 204, 404]
        site.clock.advance(days=1)
        assert send(start(date=str(day(1)), revision=2)) == 404
        run_nightly(site)
        assert [send(start(date=str(day(1)), revision=number)) for number in (1, 2)] == [404, 204]
        decide(site, review.withdraw, key(), "A slip")
        assert send(start(revision=2)) == 404
    assert [row.starts for row in counted(site)] == [3, 1]


def test_a_slow_first_look_at_a_puzzle_loses_no_event(stocked, monkeypatch):
    monkeypatch.setattr("puzzles.plays.boards.PATIENCE", 0)
    site, _ = stocked()
    with collecting(site) as send:
        assert send(start()) == 204


def test_an_address_is_held_to_its_rate_and_only_our_proxies_name_it(stocked):
    site, _ = stocked()

    def statuses(send, *forwarded):
        return [send(start(), headers={"X-Forwarded-For": each}) for each in forwarded]

    with collecting(site, rate=2) as send:
        assert statuses(send, "192.0.2.1", "192.0.2.2", "192.0.2.3") == [204, 204, 429]
    with collecting(site, rate=2, proxies=1) as send:
        assert statuses(send, "a, 192.0.2.1", "b, 192.0.2.1", "192.0.2.1", "192.0.2.2") == [
            204,
            204,
            429,
            204,
        ]
    assert counted(site)[0].starts == 5


def test_the_rate_starts_again_each_minute_and_an_ipv6_network_is_one_address():
    now = [0.0]
    limit = RateLimit(1, lambda: now[0])
    addresses = ["2001:db8::1", "[2001:db8::2]:443", "192.0.2.1", "::ffff:192.0.2.1", "192.0.2.1:80"]
    assert [*map(limit.allows, addresses)] == [True, False, True, False, False]
    now[0] = 60.0
    assert limit.allows(addresses[0])


def test_a_puzzles_refused_words_are_bounded_and_a_popular_one_that_comes_late_is_kept(stocked, database_url):
    site, puzzle = stocked(database_url=database_url)
    popular, *junk = nonsense(puzzle, 5) | nonsense(puzzle, 6)
    assert len(junk) > 2 * MOST_REFUSED
    for half in (junk[::2], junk[1::2]):
        with collecting(site) as send:
            for at in range(0, len(half), 99):
                send(end(refused=half[at : at + 99] + [popular] * (half[0] == junk[1])))
    (row,) = counted(site)
    assert MOST_REFUSED / 2 < len(row.refused) <= MOST_REFUSED
    assert next(iter(row.refused.items())) == (popular, len(range(0, len(junk[1::2]), 99)))


def test_several_collectors_on_one_postgresql_give_exact_totals(stocked, postgres, monkeypatch):
    monkeypatch.setattr("puzzles.plays.counting.LEAST_PAUSE", 0.001)
    monkeypatch.setattr("puzzles.plays.counting.PAUSE_PER_WRITE", 0)
    site, puzzle = stocked(database_url=postgres.new_database())
    correct(site, key())
    run_nightly(site)
    tried = [*nonsense(puzzle)][:20]

    def play(send):
        for number in range(60):
            revision, refused = 1 + number % 2, tried[:: 1 if number % 3 else -1]
            assert send(start(revision=revision)) == send(end(revision=revision, refused=refused)) == 204

    with ExitStack() as running, ThreadPoolExecutor(3) as players:
        list(players.map(play, [running.enter_context(collecting(site)) for _ in range(3)]))
    (row,) = counted(site)
    assert (row.starts, row.wins, row.refused) == (180, 180, dict.fromkeys(tried, 180))


def test_a_batch_whose_commit_went_unheard_is_not_added_twice(stocked, database_url, monkeypatch):
    site, _ = stocked(database_url=database_url)
    writing, unheard = Store.writing, []

    @contextmanager
    def deaf_at_first(store):
        with writing(store) as session:
            yield session
        if not unheard:
            unheard.append(True)
            raise OutageError("the connection was lost")

    monkeypatch.setattr(Store, "writing", deaf_at_first)
    monkeypatch.setattr("puzzles.plays.counting.LEAST_PAUSE", 0.01)
    with collecting(site) as send:
        send(start())
        while not unheard:
            time.sleep(0.01)
        send(start())
    assert counted(site)[0].starts == 2


def test_counts_outlast_an_outage_and_those_that_are_lost_are_named(stocked, monkeypatch):
    monkeypatch.setattr("puzzles.plays.boards.FRESH_SECONDS", 0)
    monkeypatch.setattr(Counts, "_flush_until", lambda counts, ended: ended.wait())
    with Postgres() as postgres:
        site, _ = stocked(database_url=postgres.new_database())
        unlucky = ExitStack()
        assert unlucky.enter_context(collecting(site))(start()) == 204
        with collecting(site) as send:
            assert send(start()) == 204
            postgres.stop()
            assert [send(start()), send(start(date=str(day(-1))))] == [204, 503]
            with pytest.raises(OutageError, match="1 event could not be stored: the database"):
                unlucky.close()
            postgres.start()
        assert counted(site)[0].starts == 2


@given(st.lists(st.floats(0, 7_200), min_size=1))
def test_the_histograms_median_is_near_the_true_one(times):
    histogram = dict(sorted(Counter(map(rounded_seconds, times)).items()))
    assert abs(median(histogram) - statistics.median(times)) <= 0.5 + 0.02 * statistics.median(times)
