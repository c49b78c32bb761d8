"""`verify` and `--repair` on S3, with more keys than one listing holds."""

import pytest

from puzzles.buckets.files import File
from puzzles.monitoring.verify import repair, verify
from puzzles.pipeline.summary import Summary
from tests.faults.endings import backfill, soak

PAGE = 1000


@pytest.mark.parametrize(("days", "others"), [(20, 950), soak(500, 0)])
def test_damage_on_any_page_of_the_listing_is_mended_and_so_is_an_empty_bucket(real_site, s3, days, others):
    """Other people's keys, which are listed first, are a cheap way to fill a page."""
    site = real_site()
    backfill(site, -days, -1)
    ours = dict(site.bucket.listing())
    for number in range(others):
        site.bucket.put(File(f"0-adverts/{number}.txt", b""))
    whole = dict(site.bucket.listing())
    keys = list(whole)
    assert len(keys) == len(ours) + others > PAGE + 20
    assert verify(site) == []

    missing, changed = [keys[others], keys[PAGE + 5]], [keys[PAGE - 1], keys[-1]]
    for name in missing:
        site.bucket.delete(name)
    for name in changed:
        site.bucket.put(File(name, b"{}"))
    differences = verify(site)
    assert set(differences) == {*(("missing", k) for k in missing), *(("changed", k) for k in changed)}
    repair(site, differences, summary := Summary("repair"))
    assert (summary.uploaded, dict(site.bucket.listing())) == (4, whole)

    bucket = site.bucket.url.split("/")[2]
    for start in range(0, len(keys), PAGE):
        objects = [{"Key": f"games/{name}"} for name in keys[start : start + PAGE]]
        s3.client.delete_objects(Bucket=bucket, Delete={"Objects": objects})
    differences = verify(site)
    assert len(differences) == len(ours)
    repair(site, differences, summary := Summary("repair"))
    assert dict(site.bucket.listing()) == ours
    assert summary.uploaded - len(ours) in range(10), "only indexes that span two rounds go up twice"
    assert verify(site) == []
