"""The colours that demo faces are painted in."""

Colour = tuple[int, int, int]

PALETTE: dict[str, Colour] = {
    "ink": (27, 16, 53),
    "night": (48, 40, 86),
    "navy": (36, 58, 130),
    "indigo": (82, 70, 170),
    "violet": (160, 104, 232),
    "lilac": (208, 180, 255),
    "blue": (58, 126, 232),
    "sky": (120, 200, 255),
    "cyan": (84, 228, 240),
    "ice": (214, 244, 255),
    "teal": (30, 158, 150),
    "mint": (140, 236, 190),
    "green": (70, 180, 96),
    "lime": (176, 226, 84),
    "gold": (255, 208, 60),
    "orange": (255, 146, 56),
    "red": (236, 62, 76),
    "wine": (146, 34, 76),
    "pink": (255, 128, 182),
    "blush": (255, 158, 160),
    "brown": (140, 88, 56),
    "sand": (230, 188, 124),
    "cream": (255, 244, 210),
    "white": (255, 255, 255),
    "silver": (204, 210, 228),
    "grey": (124, 126, 156),
    "peach": (255, 222, 194),
    "tan": (228, 170, 122),
    "umber": (172, 116, 80),
}
INK = PALETTE["ink"]
WHITE = PALETTE["white"]


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """`colour` with a share of `other` stirred in."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue
