"""Who may do what: accounts, their roles and their passwords."""

import threading
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from puzzles.editorial.audit import PIPELINE, POLICY, Actor, log
from puzzles.errors import InputError, quoted, unknown
from puzzles.store.accounts import all_accounts
from puzzles.store.database import Session
from puzzles.store.queries import remove
from puzzles.store.tables import Account, SignIn
from puzzles.text import plain_text
from puzzles.words.language import load_language

ROLES = ("admin", "editor", "viewer")
LONGEST_NAME = 80
SHORTEST_PASSWORD, LONGEST_PASSWORD = 10, 1024

_HASHER = PasswordHasher()
_HASHING = threading.Semaphore(2)
"""Each hash takes 64 MB, so a flood of sign-ins must queue."""


@dataclass(frozen=True)
class Person:
    name: str
    role: str
    languages: tuple[str, ...]
    """Empty means all."""
    disabled: bool = False

    @classmethod
    def of(cls, account: Account) -> "Person":
        languages = tuple(filter(None, account.languages.split(",")))
        return cls(account.name, account.role, languages, bool(account.disabled))

    @property
    def is_admin(self) -> bool:
        return self.role == "admin"

    @property
    def edits(self) -> bool:
        """Whether they may change what they see."""
        return self.role != "viewer"

    def sees(self, language: str) -> bool:
        return not self.languages or language in self.languages


def people(session: Session) -> list[Person]:
    return [Person.of(account) for account in all_accounts(session)]


def has_admin(session: Session) -> bool:
    return any(person.is_admin and not person.disabled for person in people(session))


def add_account(
    session: Session, name: str, password: str, role: str, languages: Collection[str], actor: Actor
) -> Person:
    name = plain_text(name, "name", LONGEST_NAME)
    if login_of(name) in ("", PIPELINE, POLICY):
        raise InputError(f"{quoted(name)} cannot be a person's name in the log: choose another")
    if session.get(Account, login_of(name)):
        raise InputError(f"there is already an account named {quoted(name)}: choose another name")
    account = Account(login=login_of(name), name=name, role=role, languages=_scope(role, languages))
    account.password_hash = _hashed(password)
    session.add(account)
    log(session, actor, "added an account", f"{name}: {role} {account.languages}")
    return Person.of(account)


def set_role(session: Session, name: str, role: str, languages: Collection[str], actor: Actor) -> Person:
    account = find_account(session, name)
    account.role, account.languages = role, _scope(role, languages)
    log(session, actor, "changed an account", f"{account.name}: {role} {account.languages}")
    return Person.of(account)


def set_password(session: Session, name: str, password: str, actor: Actor) -> None:
    """It signs the account out everywhere."""
    account = find_account(session, name)
    account.password_hash = _hashed(password)
    remove(session, SignIn, SignIn.login == account.login)
    log(session, actor, "changed a password", account.name)


def set_disabled(session: Session, name: str, disabled: bool, actor: Actor) -> Person:
    """A disabled account is signed out and cannot sign in. It keeps its password, role and languages."""
    account = find_account(session, name)
    account.disabled = disabled
    if disabled:
        remove(session, SignIn, SignIn.login == account.login)
    log(session, actor, "disabled an account" if disabled else "enabled an account", account.name)
    return Person.of(account)


def remove_account(session: Session, name: str, actor: Actor) -> None:
    """Its sign-ins go with it. The log keeps the name."""
    account = find_account(session, name)
    session.delete(account)
    log(session, actor, "removed an account", account.name)


def find_account(session: Session, name: str) -> Account:
    if account := session.get(Account, login_of(name)):
        return account
    raise unknown("account", name, [person.name for person in people(session)])


def login_of(name: str) -> str:
    return unicodedata.normalize("NFKC", plain_text(name, "name", LONGEST_NAME)).casefold()


def password_fits(account: Account | None, password: str) -> bool:
    """It takes as long for an unknown name, so that timing does not tell which names exist."""
    password_hash = account.password_hash if account else _decoy()
    with _HASHING, suppress(VerificationError):
        return _HASHER.verify(password_hash, _encoded(password)) and account is not None
    return False


@cache
def _decoy() -> str:
    return _hashed("no account has this")


def _hashed(password: str) -> str:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise InputError(
            f"a password has {SHORTEST_PASSWORD} to {LONGEST_PASSWORD:,} characters, not {len(password):,}"
        )
    with _HASHING:
        return _HASHER.hash(_encoded(password))


def _encoded(password: str) -> bytes:
    return unicodedata.normalize("NFC", password).encode(errors="replace")


def _scope(role: str, languages: Collection[str]) -> str:
    if role not in ROLES:
        raise unknown("role", role, ROLES)
    if role == "editor" and not languages:
        raise InputError("an editor works in named languages: give at least one")
    if role == "admin" and languages:
        raise InputError("an admin has every language: name none, or make the account an editor")
    return ",".join(sorted({load_language(code.lower()).code for code in languages}))
