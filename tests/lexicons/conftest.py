import os

import pytest

from puzzles.language_builder import grammar
from tools.testbed.programs import install_servers


@pytest.fixture
def hunspell(monkeypatch):
    monkeypatch.setenv("PATH", str(install_servers()), prepend=os.pathsep)


@pytest.fixture
def no_grammar(monkeypatch):
    """As for a publisher's own language, which has no module of rules."""
    monkeypatch.setattr(grammar, "grammar_class", lambda code: grammar.Grammar)
