"""A newsroom's own rulings, themes, occasions and corpus."""

from collections.abc import Sequence

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from puzzles.store.queries import recall, remember
from puzzles.store.tables import AuditEntry, OwnCorpus, OwnTheme, Revision, Slot, State, StoredValue, WordRule
from puzzles.words.alphabet import Word
from puzzles.words.occasions import OwnOccasions
from puzzles.words.themes import Theme

PAGE = 500


def word_rules(session: Session, language: str, *kinds: str) -> list[WordRule]:
    """Of these kinds or of all, by word."""
    query = select(WordRule).filter_by(language=language).execution_options(populate_existing=True)
    rules = session.scalars(query.where(WordRule.kind.in_(kinds)) if kinds else query)
    return sorted(rules, key=lambda rule: rule.word)


def hold_bans(session: Session, language: str) -> None:
    """Make others who change this language's bans wait until the transaction ends."""
    remember(session, f"bans {language}", "")


def erase_rules(session: Session, language: str, kinds: Sequence[str], words: Sequence[Word]) -> int:
    ours = delete(WordRule).where(WordRule.language == language, WordRule.kind.in_(kinds))
    pages = ([word.word for word in words[start : start + PAGE]] for start in range(0, len(words), PAGE))
    return sum(session.connection().execute(ours.where(WordRule.word.in_(page))).rowcount for page in pages)


def own_themes(session: Session, language: str, lock: bool = False) -> list[Theme]:
    query = select(OwnTheme.theme).filter_by(language=language)
    return [*map(Theme.model_validate, session.scalars(query.with_for_update() if lock else query))]


def own_occasions(session: Session, language: str, lock: bool = False) -> OwnOccasions:
    name = f"occasions {language}"
    if lock:
        remember(session, name, "{}", replace=False)
        session.execute(select(StoredValue.name).filter_by(name=name).with_for_update())
    return OwnOccasions.model_validate_json(recall(session, name) or "{}")


def keep_occasions(session: Session, language: str, occasions: OwnOccasions) -> None:
    remember(session, f"occasions {language}", occasions.model_dump_json(exclude_defaults=True))


def themes_rejected(session: Session, slot: Slot) -> set[str]:
    """The ids of those that an editor turned down for this day."""
    rejected = select(AuditEntry.revision).filter_by(slot_id=slot.id, state=State.REJECTED)
    query = select(Revision.theme).where(Revision.slot_id == slot.id, Revision.number.in_(rejected))
    return {theme["id"] for theme in (session.scalars(query) if slot.revision else ()) if theme}


def own_corpus(session: Session, language: str) -> OwnCorpus | None:
    return session.get(OwnCorpus, language)
