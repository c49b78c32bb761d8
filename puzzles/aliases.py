"""The import paths of earlier releases. Each still works, with a DeprecationWarning."""

import sys
import warnings
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

ALIASES = {
    "flows.cluster": "pipeline.cluster",
    "cli.words:sweep_stock": "cli.words:search_stock",
    "editor.visit": "editor.request",
    "editor.visit:Here": "editor.request:CurrentRequest",
    "editor.visit:Visit": "editor.request:DeskRequest",
    "editorial.accounts": "accounts.people",
    "editorial.audit:LONGEST_TEXT": "text:LONGEST_TEXT",
    "editorial.house": "editorial.newsroom",
    "editorial.house:House": "editorial.newsroom:Newsroom",
    "editorial.house:load_house": "editorial.newsroom:load_newsroom",
    "editorial.sign_in": "accounts.sign_in",
    "pipeline.alert_memory": "monitoring.alert_memory",
    "pipeline.alerts": "monitoring.alerts",
    "pipeline.background": "editor.background",
    "pipeline.edits": "workbench.saving",
    "pipeline.export": "printing.export",
    "pipeline.imports": "importing",
    "pipeline.imports.corpus": "importing.corpus",
    "pipeline.imports.lists": "importing.lists",
    "pipeline.imports.preview": "importing.preview",
    "pipeline.imports.rulings": "importing.rulings",
    "pipeline.imports.spelled_dates": "importing.readers.spelled_dates",
    "pipeline.imports.themefile": "importing.themefile",
    "pipeline.imports.themes": "importing.themes",
    "pipeline.monitor": "monitoring.public_site",
    "pipeline.overlap": "pipeline.early_publishing",
    "pipeline.reading": "importing.readers.documents",
    "pipeline.status": "monitoring.status",
    "pipeline.survey": "monitoring.report.survey",
    "pipeline.sweep": "workbench.ban_search",
    "pipeline.theme_proof": "workbench.theme_proof",
    "pipeline.trials": "workbench.theme_trials",
    "pipeline.unstored": "pipeline.recipes",
    "pipeline.unstored:Unstored": "pipeline.recipes:DailyRecipes",
    "pipeline.verify": "monitoring.verify",
    "pipeline.webhook": "monitoring.webhook",
    "pipeline.workbench": "workbench.bench",
    "publish": "rendering",
    "publish.assets": "rendering.assets",
    "publish.bucket": "buckets.bucket",
    "publish.colours": "rendering.colours",
    "publish.compiled": "rendering.compiled",
    "publish.export": "printing",
    "publish.export.blocks": "printing.blocks",
    "publish.export.board": "printing.board",
    "publish.export.form": "printing.form",
    "publish.export.form:Copy": "printing.form:PrintedPuzzle",
    "publish.export.form:Hunt": "printing.form:WordsToFind",
    "publish.export.games": "printing",
    "publish.export.games.boggle": "games.boggle.print_form",
    "publish.export.games.strands": "games.strands.print_form",
    "publish.export.games.wordsearch": "games.wordsearch.print_form",
    "publish.export.ipuz": "printing.ipuz",
    "publish.export.layout": "printing.layout",
    "publish.export.marks": "printing.marks",
    "publish.export.paper": "printing.paper",
    "publish.export.pdf": "printing.pdf",
    "publish.export.press": "printing.press",
    "publish.export.svg": "printing.svg",
    "publish.export.typeface": "printing.typeface",
    "publish.feeds": "rendering.feeds",
    "publish.files": "buckets.files",
    "publish.indexes": "rendering.indexes",
    "publish.look": "rendering.site_settings",
    "publish.look:Look": "rendering.site_settings:SiteSettings",
    "publish.pages": "rendering.pages",
    "publish.s3": "buckets.s3",
    "publish.server": "buckets.server",
    "publish.site": "rendering.site",
    "publish.sources": "rendering.sources",
    "publish.strings": "rendering.strings",
    "report": "monitoring.report",
    "report.figures": "monitoring.report.figures",
    "report.page": "monitoring.report.page",
    "report.plots": "monitoring.report.plots",
    "store.queries:find_slot": "store.slots:find_slot",
    "store.queries:history": "store.logs:history",
    "store.queries:in_series": "store.slots:in_series",
    "store.queries:locked": "store.slots:locked",
    "store.queries:newest_revision": "store.slots:newest_revision",
    "store.tables:Fact": "store.tables:StoredValue",
    "store.tables:HouseCorpus": "store.tables:OwnCorpus",
    "store.tables:HouseTheme": "store.tables:OwnTheme",
    "words.corpusfile": "importing.readers.corpusfile",
    "words.counttable": "importing.readers.counttable",
    "words.formulas": "importing.readers.formulas",
    "words.headings": "importing.readers.headings",
    "words.ngrams": "importing.readers.ngrams",
    "words.tables": "importing.readers.tables",
    "words.tally": "importing.readers.tally",
    "words.textstream": "importing.readers.textstream",
    "words.wordlist": "importing.readers.wordlist",
    "words.workbook": "importing.readers.workbook",
}
"""From the old path to the new, without `puzzles.`. A colon parts a module from a name in it."""

_LOST_NAMES = {old.partition(":")[0] for old in ALIASES if ":" in old}


def install() -> None:
    sys.meta_path.insert(0, _Finder())


def _follow(old: str) -> Any:
    was = old if old.startswith("flows.") else f"puzzles.{old}"
    warnings.warn(f"{was} is now puzzles.{ALIASES[old]}".replace(":", "."), DeprecationWarning, stacklevel=3)
    module, _, name = ALIASES[old].partition(":")
    found = import_module(f"puzzles.{module}")
    return getattr(found, name) if name else found


def _lost_name(module: str, name: str) -> Any:
    if f"{module}:{name}" not in ALIASES:
        raise AttributeError(f"module 'puzzles.{module}' has no attribute {name!r}")
    return _follow(f"{module}:{name}")


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        old = name.removeprefix("puzzles.") if name.startswith(("puzzles.", "flows.")) else ""
        if old in ALIASES:
            return ModuleSpec(name, _Loader(name, ""), is_package=True)
        if old in _LOST_NAMES and (spec := PathFinder.find_spec(name, path)):
            spec.loader = _Loader(name, str(spec.origin))
            return spec
        return None


class _Loader(SourceFileLoader):
    """A module that moved gets the names of its successor, and any module those that it has lost."""

    def exec_module(self, module: ModuleType) -> None:
        old = self.name.removeprefix("puzzles.")
        if old in ALIASES:
            vars(module).update({k: v for k, v in vars(_follow(old)).items() if not k.startswith("__")})
        else:
            super().exec_module(module)
        vars(module)["__getattr__"] = partial(_lost_name, old)
