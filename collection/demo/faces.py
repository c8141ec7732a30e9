"""Lays out a demo card's face: frame, name, art, stats and text.

Measures are in the pixels of a 326x470 scan. The face is drawn larger and then reduced, which smooths its edges.
"""

import math
import textwrap
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from collection.demo.art import paint
from collection.demo.deck import DemoCard
from collection.demo.palette import INK, PALETTE, WHITE, Colour, mix
from collection.demo.shapes import Pen, placed
from rules.cards.card import Card, Family
from rules.cards.stats import Stat

Box = tuple[float, float, float, float]
Font = ImageFont.FreeTypeFont | ImageFont.ImageFont

WIDTH, HEIGHT = 326, 470
ZOOM = 3
WINDOW = (14, 50, 312, 314)
TEXT_WIDTH = 256  # Short of the box, since lines break only between words.
FRAMES: dict[Family, Colour] = {
    "character": (150, 96, 226),
    "item": (218, 174, 110),
    "power": (66, 140, 236),
    "location": (58, 176, 104),
    "disaster": (250, 138, 44),
    "combat": (226, 62, 72),
}
BADGES: dict[Stat, str] = {"attack": "orange", "defense": "sky", "movement": "mint", "charm": "pink", "energy": "gold"}


def draw_face(card: DemoCard) -> Image.Image:
    """The card's face at 489x705, the same every time."""
    definition = card.definition
    frame = FRAMES[definition.type.family]
    image = Image.new("RGB", (WIDTH * ZOOM, HEIGHT * ZOOM), INK)
    canvas = ImageDraw.Draw(image)
    _plate(canvas, (3, 3, WIDTH - 3, HEIGHT - 3), frame, radius=13)

    _plate(canvas, (12, 11, 314, 44), mix(frame, INK, 0.68))
    size = next(size for size in range(24, 8, -1) if _display_font(size).getlength(card.name) <= 286 * ZOOM)
    _write(canvas, 163, 28, card.name, _display_font(size), WHITE)

    left, top, right, bottom = (edge * ZOOM for edge in WINDOW)
    image.paste(paint(card.art, (right - left, bottom - top), card.id), (left, top))
    canvas.rectangle((left, top, right, bottom), outline=INK, width=2 * ZOOM)

    _plate(canvas, (14, 320, 312, 442), mix(frame, WHITE, 0.88))
    _stats(image, card.cells)
    _words(canvas, card, definition, top=336 if card.cells else 324, heading=mix(frame, INK, 0.6))

    _plate(canvas, (12, 446, 314, 463), mix(frame, INK, 0.68))
    kind = " · ".join(filter(None, [definition.type.word, definition.gender])).upper()
    _write(canvas, 20, 455, kind, _display_font(12), WHITE, anchor="lm")
    _write(canvas, 306, 455, definition.series[0], _display_font(11), mix(frame, WHITE, 0.7), anchor="rm")
    return image.reduce(2)


@cache
def _display_font(size: int) -> Font:
    path = Path(__file__).with_name("font") / "lilita-one.woff"
    return ImageFont.truetype(path, size * ZOOM, layout_engine=ImageFont.Layout.BASIC)


@cache
def _text_font(size: int) -> Font:
    return ImageFont.load_default(size * ZOOM)


def _plate(canvas: ImageDraw.ImageDraw, box: Box, colour: Colour, radius: int = 8) -> None:
    canvas.rounded_rectangle([edge * ZOOM for edge in box], radius * ZOOM, colour, INK, 2 * ZOOM)


def _write(
    canvas: ImageDraw.ImageDraw, x: float, y: float, words: str, font: Font, colour: Colour, anchor: str = "mm"
) -> None:
    canvas.text((x * ZOOM, y * ZOOM), words, colour, font, anchor)


def _stats(image: Image.Image, cells: dict[Stat, str]) -> None:
    """A row of badges along the foot of the art."""
    pen = Pen(image)
    for at, (stat, cell) in enumerate(cells.items()):
        left = 163 + (at - len(cells) / 2) * 59 + 1
        _plate(pen.canvas, (left, 303, left + 57, 334), PALETTE[BADGES[stat]], radius=10)
        pen.draw(f"use {stat}", placed(complex(left + 15, 318.5) * ZOOM, 0.2 * ZOOM))
        _write(pen.canvas, left + 39, 319, cell, _display_font(23 if len(cell) < 3 else 16), INK)


def _words(canvas: ImageDraw.ImageDraw, card: DemoCard, definition: Card, top: int, heading: Colour) -> None:
    """Skills, categories and requirement in bold, then the text, as large as fits the box."""
    traits = " · ".join(filter(None, [card.skills, card.categories]))
    needs = f"Needs {definition.requires}" if definition.requires else ""
    room = 438 - top
    for size in range(16, 8, -1):
        bold, plain = _display_font(size), _text_font(size)
        blocks = (traits, bold, heading), (needs, bold, heading), (card.text, plain, INK)
        lines = [(line, font, colour) for words, font, colour in blocks for line in _wrapped(words, font)]
        step = size * 1.25
        if len(lines) * step <= room:
            break
    for at, (line, font, colour) in enumerate(lines):
        _write(canvas, 163, top + room / 2 + (at - (len(lines) - 1) / 2) * step, line, font, colour)


def _wrapped(words: str, font: Font) -> list[str]:
    """Breaks each paragraph into the fewest lines that fit, of about equal length."""
    lines: list[str] = []
    for paragraph in words.splitlines():
        count = math.ceil(font.getlength(paragraph) / (TEXT_WIDTH * ZOOM))
        width = len(paragraph) // count
        while len(broken := textwrap.wrap(paragraph, width, break_long_words=False)) > count:
            width += 1
        lines += broken
    return lines
