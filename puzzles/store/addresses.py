"""Read `database_url`."""

import re
from contextlib import suppress

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from puzzles.errors import InputError

EXAMPLE = "postgresql://user:password@host/database or sqlite:///path"
SEVERAL_HOSTS = re.compile(r"(\w[\w+]*://(?:[^@]*@)?)([^@/?]*,[^@/?]*)((?:[/?].*)?)")
HOST = re.compile(r"(?:\[([\da-fA-F:.]+)\]|([\w.-]+))(?::(\d{1,5}))?")


def parse_address(address: str) -> URL:
    if address.startswith("sqlite:///") and address.removeprefix("sqlite:///") not in ("", ":memory:"):
        return URL.create("sqlite", database=address.removeprefix("sqlite:///"))  # a path may hold ? or %
    with suppress(ArgumentError, ValueError):
        several = SEVERAL_HOSTS.fullmatch(address)
        url = _with_hosts(make_url(several[1] + several[3]), several[2]) if several else make_url(address)
        if url.get_backend_name() in ("postgres", "postgresql") and "@" not in f"{url.host}{url.database}":
            return url.set(drivername="postgresql+psycopg")
    # The address is left out, since nothing tells which part of it is the password.
    raise InputError(f"database_url must look like {EXAMPLE}, with any @ in the password written as %40")


def public_name(url: URL) -> str:
    """Without the password, which may also stand in the query."""
    hosts = ",".join(url.normalized_query.get("host", ()))
    shown = url.set(query={}, drivername=url.get_backend_name(), host=url.host or hosts or None)
    return shown.render_as_string()


def _with_hosts(url: URL, listed: str) -> URL:
    """libpq's `one:5432,other:5433`, as SQLAlchemy takes it. By default only the primary will do."""
    hosts = [found for host in listed.split(",") if (found := HOST.fullmatch(host))]
    if len(hosts) <= listed.count(","):
        raise ValueError("a host is malformed")
    query = {
        "host": ",".join(host[1] or host[2] for host in hosts),
        "port": ",".join(host[3] or "5432" for host in hosts),
    }
    return url.set(query={"target_session_attrs": "read-write", **url.query, **query})
