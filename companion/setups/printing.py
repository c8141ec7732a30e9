"""A setup as a PDF: the map and directions, then its lists in two columns. It reads in black and white."""

from collections.abc import Iterator
from io import BytesIO
from itertools import groupby
from typing import Any

from reportlab.graphics.shapes import Drawing, Rect, String
from reportlab.lib import colors, pagesizes
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import (
    BaseDocTemplate,
    CondPageBreak,
    Flowable,
    Frame,
    Image,
    NextPageTemplate,
    PageBreak,
    PageTemplate,
    Paragraph,
    Spacer,
    Table,
)

from collection import shelf
from companion.setups.directions import directions
from companion.setups.lettering import BOLD, ITALIC, REGULAR, markup, needs_shaping, register_fonts
from companion.setups.lists import Line, by_stack, exact_piles, pull_list, stacks_of
from companion.setups.maps import CELL_HEIGHT, CELL_WIDTH, Map, map_of_setup
from companion.setups.models import Setup
from rules.words import plural

PAPERS = {"a4": pagesizes.A4, "letter": pagesizes.LETTER}
MARGIN, GUTTER, MAP_HEIGHT = 15 * mm, 8 * mm, 95 * mm
INK, FAINT, TINT = map(colors.HexColor, ("#1b1035", "#b9b3c9", "#ece6f8"))
BODY = ParagraphStyle("body", fontName=REGULAR, fontSize=10, leading=13, textColor=INK, spaceAfter=3)
SMALL = ParagraphStyle("small", BODY, fontSize=9, leading=10.5, spaceAfter=0)
TITLE = ParagraphStyle("title", BODY, fontName=BOLD, fontSize=20, leading=24)
HEADING = ParagraphStyle("heading", TITLE, fontSize=12, leading=15, spaceBefore=8)
PLACE = ParagraphStyle("place", SMALL, fontName=ITALIC, spaceBefore=4, spaceAfter=2)
_SIDES = ("TOP", "BOTTOM", "LEFT", "RIGHT")


def _paragraph(marked_up: str, style: ParagraphStyle) -> Paragraph:
    return Paragraph(marked_up, ParagraphStyle("shaped", style, shaping=True) if needs_shaping(marked_up) else style)


def _text(words: object, style: ParagraphStyle = BODY) -> Paragraph:
    return _paragraph(markup(words), style)


def _heading(words: str) -> list[Flowable]:
    return [CondPageBreak(25 * mm), _text(words, HEADING)]


def as_pdf(setup: Setup, paper: str) -> bytes:
    register_fonts()
    page_width, page_height = PAPERS[paper]
    width, height = page_width - 2 * MARGIN, page_height - 2 * MARGIN
    column = (width - GUTTER) / 2
    opening = list(_opening(setup, width))
    top = sum(part.wrap(width, height)[1] + part.getSpaceAfter() + part.getSpaceBefore() for part in opening) + 2 * mm

    def frame(left: float, bottom: float, wide: float, high: float) -> Frame:
        return Frame(left, bottom, wide, high, 0, 0, 0, 0)

    def columns(high: float) -> list[Frame]:
        return [frame(left, MARGIN, column, high) for left in (MARGIN, MARGIN + column + GUTTER)]

    def footer(canvas: Any, document: Any) -> None:
        canvas.setFont(REGULAR, 8)
        canvas.drawString(MARGIN, 9 * mm, "animayhem · Played by the rules of Jennifer Diane Reitz")
        canvas.drawRightString(page_width - MARGIN, 9 * mm, f"Page {document.page}")

    output = BytesIO()
    first = [frame(MARGIN, MARGIN + height - top, width, top), *columns(height - top)]
    pages = [PageTemplate("first", first, onPage=footer), PageTemplate("later", columns(height), onPage=footer)]
    document = BaseDocTemplate(
        output, pagesize=PAPERS[paper], pageTemplates=pages, title=str(setup), author="", creator="animayhem"
    )
    document.build([NextPageTemplate("later"), *opening, *_lists(setup, column)])
    return output.getvalue()


def _opening(setup: Setup, width: float) -> Iterator[Flowable]:
    drawn = map_of_setup(setup)
    yield _text(setup, TITLE)
    yield _text(f"{setup.summary} · {drawn.time} · {drawn.space}")
    yield Spacer(0, 3 * mm)
    yield _drawing(drawn, width)
    yield Spacer(0, 3 * mm)
    for number, step in enumerate(directions(setup), 1):
        yield _text(f"{number}. {step}")


def _drawing(drawn: Map, width: float) -> Drawing:
    scale = min(width / drawn.width, MAP_HEIGHT / drawn.height, 0.55)
    drawing = Drawing(drawn.width * scale, drawn.height * scale)
    drawing.hAlign = "CENTER"
    wide, high = (CELL_WIDTH - 10) * scale, (CELL_HEIGHT - 10) * scale
    for cell in drawn.cells:
        x, y = cell.x * scale, (drawn.height - cell.y) * scale - high
        card = _box(x, y, wide, high)
        card.rx = card.ry = 6 * scale
        if cell.known:
            card.strokeDashArray = [3, 2]
        else:
            card.fillColor = TINT
        drawing.add(card)
        label = String(x + wide / 2, y + high / 2 - 9 * scale, cell.label, textAnchor="middle", fillColor=INK)
        label.fontName, label.fontSize = BOLD, 26 * scale
        drawing.add(label)
    return drawing


def _box(x: float, y: float, width: float, height: float) -> Rect:
    box = Rect(x, y, width, height)
    box.fillColor, box.strokeColor, box.strokeWidth = None, INK, 0.8
    return box


def _lists(setup: Setup, width: float) -> Iterator[Flowable]:
    method = setup.choices.method
    for missed in setup.missed:
        yield _text(missed)
    for stack in stacks_of(setup) if method == "recipe" else ():
        yield from _heading(f"{stack.title}: {plural(len(stack.cards), 'card')}")
        yield from (_text(f"{count} {kind}") for _, count, kind in stack.recipe)
    if not setup.names_cards:
        return
    lines = pull_list(setup)
    for stack, its_lines in by_stack(setup, lines):
        yield from _heading(f"{stack.title}: {stack.party or plural(len(its_lines), 'card')}")
        yield from _checklist(setup, its_lines, width, pictures=True)
    yield PageBreak()
    yield _text("Afterwards: put them back", HEADING)
    yield from _checklist(setup, lines, width, pictures=False)
    if method == "exact":
        yield PageBreak()
        yield _text("Spoilers: for the host only", HEADING)
        yield _text("Which card goes where, top card first.")
        for label, cards in exact_piles(setup):
            names = "<br/>".join(f"{number}. {markup(card.name)}" for number, card in enumerate(cards, 1))
            yield _row([_text(label, HEADING), _paragraph(names, SMALL)], [14 * mm, width - 14 * mm])


def _checklist(setup: Setup, lines: list[Line], width: float, *, pictures: bool) -> Iterator[Flowable]:
    for place, kept_there in groupby(lines, lambda line: line.place):
        if place:
            yield from (CondPageBreak(16 * mm), _text(place, PLACE))
        for line in kept_there:
            box = Drawing(9, 9)
            box.add(_box(0, 0, 9, 9))
            if not pictures:
                words = f"<b>{markup(line.card.name)}</b> &nbsp;{markup(line.spot)}"
                yield _row([box, _paragraph(words, SMALL)], [6 * mm, width - 6 * mm])
                continue
            face = shelf.face_file(setup.owner, line.card.id, small=True)
            picture = Image(str(face), 6.2 * mm, 8.9 * mm) if face else ""
            detail = " · ".join(filter(None, (line.card.type.word, line.spot, line.pile and f"lies at {line.pile}")))
            words = f"<b>{markup(line.card.name)}</b><br/>{markup(detail)}"
            yield _row([box, picture, _paragraph(words, SMALL)], [6 * mm, 8.5 * mm, width - 14.5 * mm])


def _row(cells: list[Any], widths: list[float]) -> Table:
    everywhere = (0, 0), (-1, -1)
    padding = [(f"{side}PADDING", *everywhere, 1.5 if side in ("TOP", "BOTTOM") else 0) for side in _SIDES]
    return Table(
        [cells], widths, style=[("VALIGN", *everywhere, "MIDDLE"), ("LINEBELOW", *everywhere, 0.3, FAINT), *padding]
    )
