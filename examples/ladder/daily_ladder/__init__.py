"""Ladder: turn one word into another, a letter at a time."""

from daily_ladder.game import GAME

__all__ = ["GAME"]
