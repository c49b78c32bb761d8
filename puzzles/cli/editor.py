"""`editor` and `user`: the editors' web app, and its accounts."""

import getpass
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

from cyclopts import App, Parameter

from puzzles.accounts.people import add_account, people, remove_account, set_disabled, set_password, set_role
from puzzles.cli.review import login_name
from puzzles.cli.serving import until_stopped
from puzzles.cli.terminal import print_table
from puzzles.cli.wiring import open_pipeline, split_names
from puzzles.editorial.audit import Actor
from puzzles.errors import InputError
from puzzles.store.database import Session

Name = Annotated[str, Parameter(help="The name that the person signs in with, and that the log shows.")]
Role = Annotated[Literal["admin", "editor", "viewer"], Parameter(help="What the account may do.")]
Languages = Annotated[
    tuple[str, ...],
    Parameter(help="An editor's languages, with commas between. A viewer may be limited too."),
]

user = App(name="user", help="Manage the accounts of the editors' web app.")


def editor(*, host: str = "127.0.0.1", port: int = 8001) -> None:
    """Run the editors' web app. Ctrl-C stops it.

    While there is no admin, it prints a one-time link that creates one.

    **Examples**

    ```
    puzzles editor
    puzzles editor --host 0.0.0.0 --port 8080
    ```

    Parameters
    ----------
    host
        The address to listen on. Beyond this machine, put an HTTPS proxy in front.
    port
        The port to listen on.
    """
    from puzzles.editor.server import serve_editor

    with until_stopped() as running:
        pipeline = running.enter_context(open_pipeline())
        print(f"Editor: {running.enter_context(serve_editor(pipeline, host, port))}", flush=True)
        while True:
            time.sleep(60)


@user.command
def add(name: Name, /, *, role: Role, lang: Languages = ()) -> None:
    """Add an account. It asks for the password, or reads it from a pipe.

    **Examples**

    ```
    puzzles user add desk --role editor --lang en,sv
    puzzles user add chief --role admin < password.txt
    ```
    """
    secret = _read_password()
    with changing() as (session, actor):
        person = add_account(session, name, secret, role, split_names(lang), actor)
    print(f"Added {person.name}: {person.role} in {', '.join(person.languages) or 'every language'}.")


@user.command(name="list")
def list_accounts() -> None:
    """List the accounts.

    **Examples**

    ```
    puzzles user list
    ```
    """
    with open_pipeline() as pipeline, pipeline.store.reading() as session:
        rows = [
            (
                each.name,
                each.role,
                ",".join(each.languages) or "all",
                "disabled" if each.disabled else "active",
            )
            for each in people(session)
        ]
    print_table(("Name", "Role", "Languages", "State"), rows)


@user.command(name="set")
def set_account(name: Name, /, *, role: Role, lang: Languages = ()) -> None:
    """Change an account's role and languages. It holds from the person's next click.

    **Examples**

    ```
    puzzles user set desk --role editor --lang en,de,sv
    ```
    """
    with changing() as (session, actor):
        person = set_role(session, name, role, split_names(lang), actor)
    print(f"{person.name} is now {person.role} in {', '.join(person.languages) or 'every language'}.")


@user.command
def password(name: Name, /) -> None:
    """Set a new password, and sign the account out everywhere.

    **Examples**

    ```
    puzzles user password desk
    ```
    """
    secret = _read_password()
    with changing() as (session, actor):
        set_password(session, name, secret, actor)
    print("Changed the password.")


@user.command
def disable(name: Name, /) -> None:
    """Sign an account out and keep it out. It keeps its password, role and languages.

    **Examples**

    ```
    puzzles user disable desk
    ```
    """
    with changing() as (session, actor):
        person = set_disabled(session, name, True, actor)
    print(f"Disabled {person.name}, who is now signed out.")


@user.command
def enable(name: Name, /) -> None:
    """Let a disabled account sign in again.

    **Examples**

    ```
    puzzles user enable desk
    ```
    """
    with changing() as (session, actor):
        person = set_disabled(session, name, False, actor)
    print(f"Enabled {person.name}.")


@user.command
def remove(name: Name, /) -> None:
    """Remove an account, which signs it out. The log keeps its name.

    **Examples**

    ```
    puzzles user remove desk
    ```
    """
    with changing() as (session, actor):
        remove_account(session, name, actor)
    print("Removed the account.")


@contextmanager
def changing() -> Iterator[tuple[Session, Actor]]:
    with open_pipeline() as pipeline, pipeline.store.writing() as session:
        yield session, pipeline.actor(login_name())


def _read_password() -> str:
    """Never from an argument, which other users of the machine could read."""
    if not sys.stdin.isatty():
        return sys.stdin.readline(10_000).rstrip("\r\n")
    typed = getpass.getpass("Password: ")
    if getpass.getpass("Again: ") != typed:
        raise InputError("the two passwords differ: try again")
    return typed
