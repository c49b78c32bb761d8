import threading

import httpx
import pytest

from puzzles.buckets.bucket import FolderBucket, open_bucket
from puzzles.buckets.files import File
from puzzles.buckets.server import SiteServer
from puzzles.errors import InputError, OutageError


@pytest.fixture(params=["folder", "s3"])
def bucket(request, tmp_path):
    if request.param == "folder":
        return open_bucket(str(tmp_path / "my site"))
    return open_bucket(f"s3://{request.getfixturevalue('s3').new_bucket()}/my/prefix/")


def test_a_bucket_gives_back_what_was_put_last(bucket):
    bucket.put(File("v1/en/a.json", b"old"))
    bucket.put(new := File("v1/en/a.json", "nyå".encode()))
    assert bucket.get(new.key) == new.body
    assert list(bucket.listing()) == [(new.key, new.digest)]


def test_a_deleted_key_is_gone_and_deleting_again_is_no_error(bucket):
    bucket.put(File("a/b/c.txt", b"1"))
    bucket.put(File("a/d.txt", b"2"))
    bucket.delete("a/b/c.txt")
    bucket.delete("a/b/c.txt")
    assert bucket.get("a/b/c.txt") is None
    assert [key for key, _ in bucket.listing()] == ["a/d.txt"]


def test_s3_keys_stay_under_the_prefix_and_carry_type_and_cache_headers(s3):
    name = s3.new_bucket()
    s3.client.put_object(Bucket=name, Key="games-old/index.html", Body=b"theirs")
    bucket = open_bucket(f"s3://{name}/games")
    bucket.put(File("index.html", b"page"))
    bucket.put(File("assets/site.1234.css", b"style"))
    page, style = (
        httpx.get(f"{s3.endpoint}/{name}/games/{key}").headers
        for key in ("index.html", "assets/site.1234.css")
    )
    assert (page["content-type"], style["content-type"]) == (
        "text/html; charset=utf-8",
        "text/css; charset=utf-8",
    )
    assert "max-age=30," in page["cache-control"]
    assert "immutable" in style["cache-control"]
    assert sorted(key for key, _ in bucket.listing()) == ["assets/site.1234.css", "index.html"]


def test_a_missing_s3_bucket_is_named_with_the_remedy(s3):
    with pytest.raises(OutageError, match=r"s3://no-such-bucket/.*create the bucket"):
        open_bucket("s3://no-such-bucket").get("v1/index.json")


@pytest.mark.parametrize("url", ["ftp://host/site", "s3:/bucket", "s3://", "s3://key:secret@bucket/x"])
def test_an_address_that_is_no_bucket_is_refused(url):
    with pytest.raises(InputError, match="s3://bucket/prefix"):
        open_bucket(url)


@pytest.fixture
def served(tmp_path):
    (tmp_path / "puzzles.db").write_text("private")
    bucket = FolderBucket(tmp_path / "site")
    bucket.put(File("en/index.html", b"today"))
    with SiteServer(bucket, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server.url
        server.shutdown()


@pytest.mark.parametrize("path", ["en", "en/", "en/index.html?x=1"])
def test_the_server_finds_a_folders_page(served, path):
    assert httpx.get(served + path, follow_redirects=True).text == "today"


@pytest.mark.parametrize(
    "path", ["%2e%2e/puzzles.db", "en/%2e%2e%2f%2e%2e%2fpuzzles.db", "a%00.txt", "sv/", "a" * 999]
)
def test_the_server_gives_nothing_that_the_site_lacks(served, path):
    assert httpx.get(served + path).status_code == 404


def test_creating_never_replaces(bucket):
    for body in (b"first", b"second"):
        bucket.create(File("a/b.txt", body))
    assert list(bucket.listing()) == [("a/b.txt", File("", b"first").digest)]
