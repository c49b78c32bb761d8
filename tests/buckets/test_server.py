import threading

import httpx
import pytest

from puzzles.buckets.bucket import open_bucket
from puzzles.buckets.server import SiteServer


@pytest.fixture
def site(tmp_path):
    with SiteServer(open_bucket(str(tmp_path)), "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        with httpx.Client(base_url=server.url, verify=False) as client:
            yield client
        server.shutdown()


@pytest.mark.parametrize("query", ["", "?embed", "?embed&theme=dark&share=https%3A%2F%2Fexample.com%2F%3Fa"])
def test_the_slash_redirect_keeps_the_query(site, query):
    answer = site.get(f"/en/hex{query}")
    assert (answer.status_code, answer.headers["Location"]) == (301, f"./hex/{query}")


@pytest.mark.parametrize("path", ["/en/2099-01-01/hex/", "/v1/en/2099-01-01/hex.json", "/.hidden"])
def test_a_missing_address_gets_the_sites_own_page_and_is_not_cached(site, tmp_path, path):
    assert (site.get(path).status_code, site.get(path).text) == (404, "Not Found")
    (tmp_path / "404.html").write_text("<h1>No puzzle here</h1>")
    answer = site.get(path)
    assert (answer.status_code, answer.text) == (404, "<h1>No puzzle here</h1>")
    assert answer.headers["Content-Type"].startswith("text/html")
    assert answer.headers["Cache-Control"] == "no-store"
    assert (site.head(path).status_code, site.head(path).content) == (404, b"")
