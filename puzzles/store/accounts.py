"""Accounts, the browsers that are signed in to them, and recent tries."""

import datetime as dt
from collections.abc import Iterable

from sqlalchemy import select
from sqlalchemy.orm import Session

from puzzles.store.tables import Account, SignIn, SignInTry


def all_accounts(session: Session) -> list[Account]:
    return list(session.scalars(select(Account).order_by(Account.login)))


def lock_if_unchanged(session: Session, account: Account) -> bool:
    """Whether it still has the password that it was read with."""
    unchanged = select(Account).filter_by(login=account.login, password_hash=account.password_hash)
    return session.scalar(unchanged.with_for_update()) is not None


def account_signed_in(session: Session, token_hash: str, now: dt.datetime) -> Account | None:
    current = (SignIn.token_hash == token_hash) & (SignIn.expires_at > now) & ~Account.disabled
    return session.scalar(select(Account).join(SignIn).where(current))


def related_tries(session: Session, name_hash: str, address: str) -> Iterable[SignInTry]:
    related = (SignInTry.name_hash == name_hash) | (SignInTry.address == address)
    return session.scalars(select(SignInTry).where(related))
