"""What may befall a site's host: a restore, a bucket that fails, and a standby that steps in."""

import io
from contextlib import contextmanager

import pytest

from puzzles.buckets.standby_copy import copy_due
from puzzles.errors import OutageError
from puzzles.store import transfer
from puzzles.store.dumpfile import read_dump, write_dump


def dumped(site):
    with transfer.snapshot(site.store) as dump:
        write_dump(dump, file := io.BytesIO())
    return file.getvalue()


def restore(site, data):
    transfer.restore(site.store, read_dump(io.BufferedReader(io.BytesIO(data)), "the dump"), "the dump")


@contextmanager
def failing(bucket, on=""):
    """Its writes fail, for keys with `on` in them."""
    real = bucket.put

    def put(file):
        if on in file.key:
            raise OutageError(f"cannot write {file.key}")
        real(file)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bucket, "put", put)
        yield


def standby_steps_in(site):
    return copy_due(site.standby, site.bucket, site.clock())
