import logging
import os
import subprocess
import sys

import pytest

from puzzles.errors import OutageError
from puzzles.pipeline.secret import site_secret
from puzzles.redaction import hide, redact_logs, redacted, redacting_errors
from tests.operations.hook import TOKEN

LEAKY = """
import logging, os
from puzzles.cli import main
from puzzles.buckets.s3 import S3Bucket

def put(bucket, file):
    error = ValueError(str({k: v for k, v in os.environ.items() if k.startswith(("PUZZLES_", "AWS_"))}))
    logging.getLogger("some.library").error("Sending %s", error, exc_info=error)
    raise RuntimeError("careless library") from error

S3Bucket.put = put
main()
"""


def test_a_library_that_logs_and_raises_every_secret_shows_none(postgres, s3, hook, tmp_path):
    settings = {
        "PUZZLES_DATABASE_URL": postgres.new_database(),
        "PUZZLES_PUBLISH_URL": f"s3://{s3.new_bucket()}",
        "PUZZLES_SECRET": "keys every seed",
        "PUZZLES_WEBHOOK_URL": hook.url,
        "PUZZLES_LANGUAGES": "en",
        "PUZZLES_GAMES": "hex",
        "PUZZLES_DAYS_AHEAD": "0",
    }
    arguments = [sys.executable, "-c", LEAKY, "nightly"]
    result = subprocess.run(
        arguments, cwd=tmp_path, env=os.environ | settings, capture_output=True, text=True
    )
    (alert,) = hook.heard()
    assert result.returncode == 1
    for part in ("Sending", "'PUZZLES_SECRET': '***'", "careless library"):
        assert part in result.stderr
    assert "The nightly run failed: crashed: RuntimeError" in alert
    keys = [s3.environment[name] for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY")]
    for secret in ("keys every seed", postgres.password, TOKEN, *keys):
        assert secret not in result.stdout + result.stderr + alert


def test_a_wrong_database_password_is_not_shown(puzzles, postgres, monkeypatch):
    for password in ("wrong-guess", "wrong%40guess", "wrong@guess", "x@wrong/guess"):
        monkeypatch.setenv("PUZZLES_DATABASE_URL", postgres.url().replace(postgres.password, password))
        if "@" in password:  # refused unread, since part of the password would pass for the host
            assert puzzles("dump").status == 2
        status, out, err = puzzles("status")
        assert status in (1, 2)
        assert "wrong" not in out + err
        assert "guess" not in out + err


def test_the_secret_that_the_database_made_is_hidden_too(new_site):
    secret = site_secret(new_site(secret=None))
    assert str(OutageError(f"the row ({secret}) is bad")) == "the row (***) is bad"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("at http://me:pw@host:80/a", "at http://me:***@host:80/a"),
        ("postgresql:///db?user=me&password=pw&x=1", "postgresql:///db?user=me&password=***&x=1"),
        ("postgresql://user:password@host", "postgresql://user:password@host"),
        ("http://host:8000/by@me latest", "http://host:8000/by@me latest"),
    ],
)
def test_passwords_in_addresses_are_masked_and_ordinary_words_are_not(text, shown):
    hide("test")
    hide("postgresql://me:postgres@host")
    assert redacted(text) == shown


def test_a_password_is_masked_as_it_is_written_and_as_it_is_sent(caplog):
    hide("postgresql://me:open%20sesame@host/db")
    redact_logs()
    logging.getLogger("any").warning("tried %s and %r", "open%20sesame", "open sesame")
    assert caplog.messages == ["tried *** and '***'"]


def test_an_error_is_replaced_only_when_it_shows_a_secret():
    hide("a secret of ours")
    with pytest.raises(KeyError), redacting_errors():
        raise KeyError("harmless")
    with pytest.raises(RuntimeError, match=r"KeyError: '\*\*\*'"), redacting_errors():
        raise KeyError("a secret" + " of ours")
