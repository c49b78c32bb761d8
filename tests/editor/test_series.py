"""The desk knows a series by its id and its title."""

from tests.sites import day, key, slot_at


def test_a_weekly_series_is_reviewed_under_its_title_and_keeps_to_its_days(new_desk):
    kids = {"game": "hex", "title": "Little Hive", "days": "tue", "difficulty": "easy", "days_ahead": 8}
    desk = new_desk(games=[], series={"kids": kids})
    client, slot = desk.client(), f"/slots/en/kids/{day(1)}"
    for path in "/", "/queue?game=kids", "/runs", slot:
        page = client.get(path).raise_for_status().text
        assert "Little Hive" in page, path
        assert "square gap" not in page
    assert f"/slots/en/kids/{day(8)}" in page
    assert "No. 2" in client.get(f"/slots/en/kids/{day(8)}/play").text
    assert "does not run on Wednesdays" in client.get(f"/slots/en/kids/{day(2)}").text

    moved = client.post(f"{slot}/move", data={"revision": 1, "to": f"en/kids/{day(2)}/0"})
    assert (moved.is_success, "does not run on Wednesdays" in moved.text) == (False, True)
    client.post(f"{slot}/approve", data={"revision": 1}).raise_for_status()
    assert slot_at(desk.site, key(1, "kids")).state == "approved"
