"""The site's colours, and the shades that keep text readable on whatever a publisher picks."""

import colorsys
import re
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, model_validator

from puzzles.errors import quoted

READABLE = 4.5
"""The least contrast that WCAG AA allows for text."""
BODY_TEXT = 7.0
"""WCAG AAA. Fainter text and tinted panels are mixed from these two colours, and need the margin."""
BLACK, WHITE = "#000000", "#ffffff"


def _six_digits(text: str) -> str:
    if not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", text):
        raise ValueError(f"{quoted(text)} is not a colour: write it in hexadecimal, as in '#1d5c8f'")
    return text.lower() if len(text) == 7 else "#" + "".join(digit * 2 for digit in text[1:].lower())


Colour = Annotated[str, AfterValidator(_six_digits)]


class Colours(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    accent: Colour = "#1f4f8f"
    background: Colour = "#fbf9f4"
    text: Colour = "#1d1c1a"
    dark_accent: Colour | None = None
    """By default `accent`, lightened until it can be read."""
    dark_background: Colour = "#16171b"
    dark_text: Colour = "#f1eee7"

    @model_validator(mode="after")
    def _readable(self) -> Self:
        for text, background in (self.text, self.background), (self.dark_text, self.dark_background):
            if contrast(text, background) < BODY_TEXT:
                raise ValueError(
                    f"text {text} on background {background} is hard to read: "
                    f"choose a pair with a contrast of {BODY_TEXT:g} or more"
                )
        return self

    def stylesheet(self) -> str:
        light = _properties(self.accent, self.background, self.text)
        dark_accent = self.dark_accent or _lightened(self.accent, self.dark_background)
        dark = _properties(dark_accent, self.dark_background, self.dark_text)
        return f":root{{{light}}}\n@media screen and (prefers-color-scheme:dark){{:root{{{dark}}}}}\n"


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _properties(accent: str, background: str, text: str) -> str:
    wash = _mix(background, text, 0.06)
    shades = {
        "paper": background,
        "ink": text,
        "card": _mix(background, WHITE, 0.75 if _luminance(background) > _luminance(text) else 0.05),
        "wash": wash,
        "line": _mix(background, text, 0.16),
        "muted": _towards(text, _mix(background, text, 0.68), wash, READABLE),
        "accent": accent,
        "on-accent": max(WHITE, BLACK, key=lambda shade: contrast(shade, accent)),
        "link": _towards(text, accent, wash, READABLE),
    }
    return ";".join(f"--{name}:{shade}" for name, shade in shades.items())


def _towards(goal: str, colour: str, background: str, least: float) -> str:
    """The colour, moved towards the goal just far enough to stand out from the background."""
    shades = (_mix(colour, goal, step / 20) for step in range(20))
    return next((shade for shade in shades if contrast(shade, background) >= least), goal)


def _lightened(colour: str, background: str) -> str:
    """Mixing in white would turn the colour grey, so only its lightness rises."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*(part / 255 for part in bytes.fromhex(colour[1:])))
    tints = (colorsys.hls_to_rgb(hue, lightness + (1 - lightness) * n / 20, saturation) for n in range(20))
    shades = ("#" + bytes(round(part * 255) for part in tint).hex() for tint in tints)
    return next((shade for shade in shades if contrast(shade, background) >= BODY_TEXT), WHITE)


def _mix(one: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def _luminance(colour: str) -> float:
    channels = (channel / 255 for channel in bytes.fromhex(colour[1:]))
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
