"""Signing in and out, the throttle on guessing, and the link that creates the first admin."""

import datetime as dt
import hashlib
import secrets

from puzzles.accounts.people import Person, add_account, has_admin, login_of, password_fits
from puzzles.editorial.audit import Actor
from puzzles.errors import InputError
from puzzles.store.accounts import account_signed_in, lock_if_unchanged, related_tries
from puzzles.store.database import Session, Store
from puzzles.store.queries import forget_value, recall, remember, remove
from puzzles.store.tables import Account, SignIn, SignInTry

SIGNED_IN_FOR = dt.timedelta(days=14)
THROTTLE_MINUTES = 15
TRIES_FOR_NAME_AT_ADDRESS, TRIES_AT_ADDRESS, TRIES_FOR_NAME = 5, 30, 50
"""The last is the widest, so that one stranger cannot lock an editor out."""
FIRST_LINK = "first admin link"


class WrongPasswordError(InputError):
    pass


class ThrottledError(InputError):
    pass


def sign_in(store: Store, name: str, password: str, address: str, now: dt.datetime) -> str:
    """The token for the browser's cookie."""
    login = login_of(name)
    # A try counts before it is judged, so that many at once get no further than many in a row.
    with store.exclusive("sign-in") as alone, alone.writing() as session:
        _count_try(session, _digest(login), address, now)
        account = session.get(Account, login)
    if password_fits(account, password) and account:
        if account.disabled:
            raise WrongPasswordError("this account is disabled: ask an admin to enable it")
        with store.writing() as session:
            if lock_if_unchanged(session, account):
                remove(
                    session, SignInTry, SignInTry.name_hash == _digest(login), SignInTry.address == address
                )
                return new_token(session, name, now)
    raise WrongPasswordError("that name and password do not match")


def new_token(session: Session, name: str, now: dt.datetime) -> str:
    token = secrets.token_urlsafe(32)
    remove(session, SignIn, SignIn.expires_at <= now)
    session.add(SignIn(token_hash=_digest(token), login=login_of(name), expires_at=now + SIGNED_IN_FOR))
    return token


def signed_in(session: Session, token: str, now: dt.datetime) -> Person | None:
    account = account_signed_in(session, _digest(token), now)
    return Person.of(account) if account else None


def sign_out(session: Session, token: str) -> None:
    remove(session, SignIn, SignIn.token_hash == _digest(token))


def offer_first_link(session: Session) -> str | None:
    """While there is no admin, a key that creates one. It replaces any earlier key."""
    if has_admin(session):
        return None
    key = secrets.token_urlsafe(32)
    remember(session, FIRST_LINK, _digest(key))
    return key


def opens_first_link(session: Session, key: str) -> bool:
    return recall(session, FIRST_LINK) == _digest(key) and not has_admin(session)


def create_first_admin(session: Session, key: str, name: str, password: str, now: dt.datetime) -> str:
    """Use up the key, and sign the new admin in."""
    if not forget_value(session, FIRST_LINK, _digest(key)) or has_admin(session):
        raise WrongPasswordError("this link has been used, or a later start has replaced it")
    add_account(session, name, password, "admin", (), Actor(name, now))
    return new_token(session, name, now)


def _count_try(session: Session, name_hash: str, address: str, now: dt.datetime) -> None:
    remove(session, SignInTry, SignInTry.at <= now - dt.timedelta(minutes=THROTTLE_MINUTES))
    tries = [
        (t.name_hash == name_hash, t.address == address) for t in related_tries(session, name_hash, address)
    ]
    if (
        tries.count((True, True)) >= TRIES_FOR_NAME_AT_ADDRESS
        or sum(same_address for _, same_address in tries) >= TRIES_AT_ADDRESS
        or sum(same_name for same_name, _ in tries) >= TRIES_FOR_NAME
    ):
        raise ThrottledError(f"too many tries: wait {THROTTLE_MINUTES} minutes, then try again")
    session.add(SignInTry(at=now, name_hash=name_hash, address=address))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
