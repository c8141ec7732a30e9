"""Imitation photos of the demo cards, lying in rows on a table."""

import io
from functools import cache

from PIL import Image, ImageEnhance, ImageFilter

from collection.demo import demo_cards, draw_face

CARD = (252, 352)
GAP = 28
TABLE = (196, 176, 148)


@cache
def face_of(card_id):
    return draw_face(next(card for card in demo_cards() if card.id == card_id))


def corners_at(number, columns=3):
    """Where the card at this position lies, in a picture that is not turned."""
    x, y = (2 * GAP + (CARD[0] + GAP) * (number % columns), 2 * GAP + (CARD[1] + GAP) * (number // columns))
    return [[x, y], [x + CARD[0], y], [x + CARD[0], y + CARD[1]], [x, y + CARD[1]]]


def picture_of(cards, columns=3, degrees=0):
    """`cards` holds demo ids, pictures of other cards, and None for a gap."""
    rows = max(-(-len(cards) // columns), 1)
    picture = Image.new("RGB", (columns * (CARD[0] + GAP) + 3 * GAP, rows * (CARD[1] + GAP) + 3 * GAP), TABLE)
    for number, card in enumerate(cards):
        if card is not None:
            face = face_of(card) if isinstance(card, str) else card
            picture.paste(face.resize(CARD, Image.Resampling.BOX), tuple(corners_at(number, columns)[0]))
    picture = picture.rotate(degrees, Image.Resampling.BILINEAR, expand=True, fillcolor=TABLE)
    return ImageEnhance.Contrast(picture.filter(ImageFilter.GaussianBlur(0.6))).enhance(0.85)


def file_of(picture, format="JPEG", **options):
    buffer = io.BytesIO()
    picture.save(buffer, format, **options)
    return buffer.getvalue()


def photo_of(cards, columns=3, degrees=3):
    """A JPEG, as a phone would send."""
    return file_of(picture_of(cards, columns, degrees), quality=85)


def unknown_face():
    """A demo card's frame round art that no card has."""
    face = face_of("demo010").copy()
    art = (face.width // 12, face.height // 9, face.width * 11 // 12, face.height * 5 // 9)
    face.paste(Image.effect_mandelbrot((art[2] - art[0], art[3] - art[1]), (-0.8, 0, -0.7, 0.2), 60), art)
    return face
