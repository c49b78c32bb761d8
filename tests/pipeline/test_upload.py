import shutil
from pathlib import Path

import pytest

from puzzles.buckets.files import File
from puzzles.editorial import review
from puzzles.errors import InputError
from puzzles.monitoring.verify import Difference, repair, verify
from puzzles.pipeline.runs import run_nightly, run_release
from puzzles.pipeline.summary import Summary
from puzzles.pipeline.upload import render_again, upload
from tests.sites import bucket_files, decide, key, published, stored_documents

TODAY = "v1/en/2027-01-04/strands.json"


def test_verify_finds_a_deleted_and_a_changed_key_and_repairs_them(new_site):
    site = new_site()
    run_nightly(site)
    files = bucket_files(site)
    assert verify(site) == []
    site.bucket.delete(TODAY)
    site.bucket.put(File("v1/en/latest.json", b"{}"))
    assert verify(site) == [Difference("changed", "v1/en/latest.json"), Difference("missing", TODAY)]
    repair(site, verify(site), summary := Summary("repair"))
    assert (summary.uploaded, verify(site), bucket_files(site)) == (2, [], files)


def test_keys_that_the_pipeline_did_not_write_are_left_alone(new_site):
    site = new_site()
    theirs = {"index.html": b"front page", "ads.txt": b"ads", "v1/en/2020-01-01/strands.json": b"{}"}
    for item in theirs.items():
        site.bucket.put(File(*item))
    assert "Left index.html alone" in run_nightly(site).notices[0]
    assert verify(site) == [Difference("unexpected", "v1/en/2020-01-01/strands.json")]
    repair(site, verify(site), Summary("repair"))
    assert bucket_files(site).items() > theirs.items()
    assert published(site, key())


def test_another_databases_site_is_not_overwritten(new_site, tmp_path):
    first = new_site(tmp_path / "a")
    run_nightly(first)
    files = bucket_files(first)
    with pytest.raises(InputError, match="a site that this database did not publish"):
        run_nightly(new_site(tmp_path / "b", publish_url=first.bucket.url, secret="another"))
    assert bucket_files(first) == files


def test_a_new_publish_url_gets_the_whole_site(new_site, s3):
    site = new_site()
    run_nightly(site)
    moved = new_site(publish_url=f"s3://{s3.new_bucket()}/games")
    run_release(moved)
    assert bucket_files(moved) == bucket_files(site)


def test_rendering_again_applies_the_sites_new_name_and_changes_no_puzzle(new_site):
    site = new_site()
    run_nightly(site)
    stored, document = stored_documents(site), site.bucket.get(TODAY)
    renamed = new_site(site={"name": "Harbour Gazette"})
    assert "`puzzles render`" in run_release(renamed).notices[0]
    render_again(renamed, Summary("render"))
    assert run_release(renamed).notices == []
    assert "Harbour Gazette" in Path(site.bucket.url, "en/2027-01-04/strands/index.html").read_text()
    assert (stored_documents(site), site.bucket.get(TODAY), verify(renamed)) == (stored, document, [])


def test_a_move_to_another_sites_bucket_is_refused_and_one_to_a_copy_is_not(new_site, tmp_path):
    ours, theirs = new_site(), new_site(tmp_path / "theirs", secret="another")
    run_nightly(ours)
    run_nightly(theirs)
    files = bucket_files(theirs)
    with pytest.raises(InputError, match="a site that this database did not publish"):
        run_release(new_site(publish_url=theirs.bucket.url))
    assert bucket_files(theirs) == files
    assert run_release(new_site(publish_url=str(shutil.copytree(ours.bucket.url, tmp_path / "copy")))).ok


def test_a_move_to_an_older_copy_removes_what_was_withdrawn_since(new_site, tmp_path):
    site = new_site()
    for _ in range(2):
        run_nightly(site)
        site.clock.advance(days=1)
    copy = shutil.copytree(site.bucket.url, tmp_path / "copy")
    decide(site, review.withdraw, key(1))
    upload(site, Summary("upload"))
    moved = new_site(publish_url=str(copy))
    assert published(moved, key(1))
    upload(moved, Summary("upload"))
    assert (bucket_files(moved), verify(moved)) == (bucket_files(site), [])


def test_a_missing_logo_is_named_before_anything_is_made(new_site, tmp_path):
    site = new_site(site={"logo": tmp_path / "gone.png"})
    with pytest.raises(InputError, match="gone"):
        run_nightly(site)
    assert stored_documents(site) == {}
