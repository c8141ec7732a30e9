import re
from itertools import product
from pathlib import Path

import pytest

import config

TOKENS = (Path(config.__file__).parent / "static/css/tokens.css").read_text(encoding="utf-8")
TYPES = ["character", "item", "power", "location", "disaster", "combat"]
SURFACES = ["bg", "surface", "raised", "sunken"]


def colours(selector):
    block = TOKENS.split(f"\n{selector} {{")[1].split("}")[0]
    return dict(re.findall(r"--([\w-]+): #(\w{6});", block))


@pytest.fixture(params=["dark", "light"])
def theme(request):
    return colours(":root") | (colours(':root[data-theme="light"]') if request.param == "light" else {})


def luminance(colour):
    channels = [byte / 255 for byte in bytes.fromhex(colour)]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def fainter_than(ratio, theme, fronts, backs):
    def contrast(pair):
        darker, lighter = sorted(luminance(theme[name]) for name in pair)
        return (lighter + 0.05) / (darker + 0.05)

    return [pair for pair in product(fronts, backs) if contrast(pair) < ratio]


def test_every_text_colour_meets_wcag_aa_on_every_surface(theme):
    texts = ["text", "muted", "link", "accent", "good", "warn", "bad", *(f"{name}-text" for name in TYPES)]
    assert fainter_than(4.5, theme, texts, SURFACES) == []


def test_ink_meets_wcag_aa_on_every_fill(theme):
    assert fainter_than(4.5, theme, ["ink"], ["pink", "sun", "sky", "mint", "coral", *TYPES]) == []


def test_the_edges_of_controls_and_the_focus_ring_stand_out(theme):
    assert fainter_than(3, theme, ["edge", "focus"], SURFACES) == []
