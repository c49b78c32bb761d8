import datetime as dt

import pytest
from pydantic import ValidationError

from puzzles.words.occasions import Occasion, occasions_on


@pytest.mark.parametrize(
    ("rule", "day"),
    [
        ("12-25", "2027-12-25"),
        ("14 July", "2027-07-14"),
        ("July 4th", "2027-07-04"),
        ("Friday from 19 June", "2027-06-25"),
        ("02-29", "2027-02-28"),
        ("easter", "2027-03-28"),
        ("easter-47", "2027-02-09"),
        ("Easter + 49", "2027-05-16"),
        ("fourth thursday of november", "2027-11-25"),
        ("The first Saturday of June", "2027-06-05"),
        ("last sunday in february", "2027-02-28"),
        ("friday from 06-19", "2027-06-25"),
        ("saturday from 06-19", "2027-06-19"),
    ],
)
def test_a_rule_gives_its_day(rule, day):
    assert str(Occasion(id="fair", name="Fair", on=rule).day_in(2027)) == day


@pytest.mark.parametrize(
    "rule", ["", "13-01", "02-30", "fifth monday of may", "easter+400", "25 December 2027"]
)
def test_a_rule_that_cannot_be_read_is_refused_with_examples(rule):
    with pytest.raises(ValidationError, match="first Saturday of June"):
        Occasion(id="fair", name="Fair", on=rule)


def test_a_country_has_its_own_day_and_others_have_none():
    mothers = Occasion(id="m", name="M", countries={"US": "second sunday of may", "GB": "easter-21"})
    days = [mothers.day_in(2027, country) for country in ("US", "GB", "IE", None)]
    assert days == [dt.date(2027, 5, 9), dt.date(2027, 3, 7), None, None]


def test_a_feast_gives_way_to_whitsun():
    mothers = Occasion(id="m", name="M", on="last sunday of may", unless="easter+49")
    assert [str(mothers.day_in(year)) for year in (2023, 2027)] == ["2023-06-04", "2027-05-30"]
    belgian = Occasion(id="m", name="M", countries={"BE": "second sunday of may"}, unless="easter+49")
    assert str(belgian.day_in(2008, "BE")) == "2008-05-11"


def test_a_day_that_runs_into_the_next_year_is_found():
    late = Occasion(id="late", name="Late", on="monday from 12-30")
    assert occasions_on(dt.date(2027, 1, 4), [late]) == [late]
    assert occasions_on(dt.date(2027, 1, 5), [late]) == []
