"""The tables. A change here needs a migration in `migrations/versions`."""

import datetime as dt
import json
from enum import StrEnum
from typing import Any, ClassVar, NamedTuple

from sqlalchemy import (
    DateTime,
    Dialect,
    Enum,
    ForeignKey,
    Index,
    MetaData,
    Text,
    TypeDecorator,
    UniqueConstraint,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from puzzles.games.document import Document, compact_json
from puzzles.games.making import Checked, stored_sponsor
from puzzles.games.protocol import Difficulty


class State(StrEnum):
    EMPTY = "empty"
    """Planned, and waiting for the generator."""
    DRAFT = "draft"
    APPROVED = "approved"
    PUBLISHED = "published"
    REJECTED = "rejected"
    SUPERSEDED = "superseded"
    """Only ever the state of an earlier revision, so only in the audit log."""
    WITHDRAWN = "withdrawn"


UNFILLED = (State.EMPTY, State.REJECTED)
WAITING = (State.DRAFT, State.APPROVED)


class Instant(TypeDecorator[dt.datetime]):
    """A moment in UTC, also in SQLite, which keeps no zone."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: dt.datetime | None, dialect: Dialect) -> dt.datetime | None:
        return value and value.astimezone(dt.UTC)

    def process_result_value(self, value: dt.datetime | None, dialect: Dialect) -> dt.datetime | None:
        return value and (value.astimezone(dt.UTC) if value.tzinfo else value.replace(tzinfo=dt.UTC))


class JsonText(TypeDecorator[dict[str, Any]]):
    """JSON kept as text, because JSONB would reorder the keys and so change the published bytes."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: dict[str, Any] | None, dialect: Dialect) -> str | None:
        return None if value is None else compact_json(value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> dict[str, Any] | None:
        return None if value is None else dict(json.loads(value))


class Table(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "%(table_name)s_pk",
            "fk": "%(table_name)s_%(column_0_N_name)s_fk",
            "uq": "%(table_name)s_%(column_0_N_name)s_uq",
            "ix": "%(table_name)s_%(column_0_N_name)s_ix",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        str: Text,
        Difficulty: Text,
        dt.datetime: Instant,
        dict[str, Any]: JsonText,
        State: Enum(State, native_enum=False, length=16, values_callable=lambda states: [*map(str, states)]),
    }


class SlotKey(NamedTuple):
    date: dt.date
    language: str
    series: str

    def __str__(self) -> str:
        return f"{self.series} {self.language} {self.date}"

    @property
    def game(self) -> str:
        """What earlier releases called `series`."""
        return self.series


class Slot(Table):
    """One series in one language on one date. Only `puzzles.editorial` changes its state."""

    __tablename__ = "slots"
    __table_args__ = (
        UniqueConstraint("language", "series", "date", name="slots_language_game_date_uq"),
        Index(None, "language", "date"),
        Index(None, "state", "date"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    date: Mapped[dt.date]
    language: Mapped[str]
    series: Mapped[str]
    game: Mapped[str]
    attempt: Mapped[int] = mapped_column(default=0)
    difficulty: Mapped[Difficulty]
    theme_id: Mapped[str | None]
    pinned: Mapped[bool] = mapped_column(default=False)
    """An editor chose this theme for this date."""

    revision: Mapped[int] = mapped_column(default=0)
    """The number of the newest revision, or 0."""
    state: Mapped[State] = mapped_column(default=State.EMPTY)
    """That of the newest revision. The audit log has the states of earlier ones."""
    needs_editor: Mapped[bool] = mapped_column(default=False)
    """The draft may not go out by policy."""

    live: Mapped[int | None]
    """The revision that players should see."""
    published_at: Mapped[dt.datetime | None]
    uploaded: Mapped[int | None]
    """The revision that went to a site last, and so that players have seen. `Upload` has each site's."""

    number: Mapped[int | None]
    """Its number in the series, given at its first release or by an import."""
    counted_from: Mapped[int | None]
    """The `first_number` under which it was numbered. Later days count on from such a slot."""

    @property
    def key(self) -> SlotKey:
        return SlotKey(self.date, self.language, self.series)


class Revision(Table):
    """A trigger refuses to change or delete these."""

    __tablename__ = "revisions"

    slot_id: Mapped[int] = mapped_column(ForeignKey(Slot.id), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    difficulty: Mapped[Difficulty]
    puzzle: Mapped[dict[str, Any]]
    theme: Mapped[dict[str, Any] | None]
    evidence: Mapped[dict[str, Any]]
    inputs: Mapped[dict[str, Any]]
    note: Mapped[str | None]
    """For players: why a published puzzle was corrected."""

    def content(self) -> Checked:
        return Checked.model_validate({name: getattr(self, name) for name in Checked.model_fields})

    def document(self, slot: Slot) -> Document:
        return Document(
            game=slot.game,
            series=slot.series,
            language=slot.language,
            date=slot.date,
            number=slot.number,
            revision=self.number,
            difficulty=self.difficulty,
            occasion=(self.theme or {}).get("occasion") or None,
            sponsor=stored_sponsor(self.theme, self.inputs),
            note=self.note,
            puzzle=self.puzzle,
        )


class AuditEntry(Table):
    """Who did what, when and why. A trigger refuses to change or delete these."""

    __tablename__ = "audit_log"

    id: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[dt.datetime]
    who: Mapped[str]
    action: Mapped[str]
    reason: Mapped[str]
    slot_id: Mapped[int | None] = mapped_column(ForeignKey(Slot.id), index=True)
    revision: Mapped[int | None]
    state: Mapped[State | None]
    """The state that the revision entered."""


class Start(Table):
    """The day on which a series was first scheduled in a language."""

    __tablename__ = "starts"

    language: Mapped[str] = mapped_column(primary_key=True)
    series: Mapped[str] = mapped_column(primary_key=True)
    date: Mapped[dt.date]


class KnownSite(Table):
    """A site that has been published to. It keeps its key when its publication is renamed or moved."""

    __tablename__ = "sites"

    key: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    """Of its publication, or empty when none is declared."""
    carries: Mapped[dict[str, Any]]
    """The ids of the series that it shows, by language."""

    @property
    def pairs(self) -> frozenset[tuple[str, str]]:
        return frozenset((language, name) for language, names in self.carries.items() for name in names)


class Upload(Table):
    """The revision of a slot whose files are in a site's bucket. Its indexes go by this."""

    __tablename__ = "uploads"

    site: Mapped[str] = mapped_column(primary_key=True)
    slot_id: Mapped[int] = mapped_column(ForeignKey(Slot.id), primary_key=True)
    revision: Mapped[int]
    """Negative once the bucket has been lost or left."""


class PendingUpload(Table):
    """A slot whose files may be out of date. Added with the change, and removed once the bucket has it."""

    __tablename__ = "pending_uploads"
    __table_args__ = (Index(None, "site", "slot_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    slot_id: Mapped[int] = mapped_column(ForeignKey(Slot.id))
    site: Mapped[str | None]
    """None for every site that carries the slot's series."""


class WrittenFile(Table):
    """A key that the pipeline wrote, or is about to write."""

    __tablename__ = "written_files"
    __table_args__ = (Index(None, "site", "part"),)

    site: Mapped[str] = mapped_column(primary_key=True, server_default="")
    key: Mapped[str] = mapped_column(primary_key=True)
    part: Mapped[str]
    """The part of the site that it belongs to, such as one puzzle or one month."""
    digest: Mapped[str | None]
    """None while the bucket's copy is in doubt."""


class WordRule(Table):
    """An editor's ruling on a word, for a whole language."""

    __tablename__ = "word_rules"

    language: Mapped[str] = mapped_column(primary_key=True)
    word: Mapped[str] = mapped_column(primary_key=True)
    kind: Mapped[str] = mapped_column(primary_key=True)
    """A field of `Amendments`."""
    display: Mapped[str]
    until: Mapped[dt.date | None]
    """The last puzzle date that it holds for."""
    families: Mapped[dict[str, Any] | None]
    """The bans that hold this form, each with its end, by name. None for a word banned by itself."""


class OwnTheme(Table):
    """An editor's theme. It replaces a shipped one of the same id."""

    __tablename__ = "house_themes"

    language: Mapped[str] = mapped_column(primary_key=True)
    id: Mapped[str] = mapped_column(primary_key=True)
    theme: Mapped[dict[str, Any]]


class OwnCorpus(Table):
    """A publisher's own word counts, which decide rarity in a language."""

    __tablename__ = "corpora"

    language: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    """Of the files that were counted."""
    packed: Mapped[bytes]
    """As `Corpus` has it."""


class LastRun(Table):
    __tablename__ = "last_runs"

    kind: Mapped[str] = mapped_column(primary_key=True)
    finished_at: Mapped[dt.datetime]
    ok: Mapped[bool]
    summary: Mapped[str]


class StoredValue(Table):
    """A single value that the site remembers, such as its secret."""

    __tablename__ = "facts"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


class Account(Table):
    """Someone who may use the editors' web app."""

    __tablename__ = "accounts"

    login: Mapped[str] = mapped_column(primary_key=True)
    """The name, case-folded."""
    name: Mapped[str]
    password_hash: Mapped[str]
    role: Mapped[str]
    languages: Mapped[str]
    """Codes with commas between. Empty means all."""
    disabled: Mapped[bool] = mapped_column(default=False)


class SignIn(Table):
    """A browser that is signed in. Only a hash of its cookie is kept."""

    __tablename__ = "sign_ins"

    token_hash: Mapped[str] = mapped_column(primary_key=True)
    login: Mapped[str] = mapped_column(ForeignKey(Account.login, ondelete="CASCADE"))
    expires_at: Mapped[dt.datetime]


class SignInTry(Table):
    """A recent try that has not succeeded."""

    __tablename__ = "sign_in_tries"

    id: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[dt.datetime]
    name_hash: Mapped[str]
    """Hashed, since people type passwords into the wrong field."""
    address: Mapped[str]


class Backfill(Table):
    """A run that an editor started, and how far it has come."""

    __tablename__ = "backfills"

    id: Mapped[int] = mapped_column(primary_key=True)
    who: Mapped[str]
    title: Mapped[str]
    step: Mapped[str]
    done: Mapped[int]
    total: Mapped[int]
    heard_at: Mapped[dt.datetime]
    ok: Mapped[bool | None]
    """None until it ends."""
    summary: Mapped[str]
    scope: Mapped[dict[str, Any] | None]
    """A backfill's days, languages and games."""
    flow_run: Mapped[str | None]
    """Its id in Prefect, if it runs there."""
    stopped_by: Mapped[str | None]
