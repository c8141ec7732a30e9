"""Typed lists and text decks as a whole: their sections, their numbering, and lines that hold several cards."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial

from msgspec.structs import replace

from .lines import COMMENT, LONGEST_RUN, REMARK, read_line, tidy_line
from .matching import Matcher
from .numbering import numbered_lines
from .outcomes import MAX_ROWS, Outcome, Status, shown, too_many_rows
from .sections import OWNED, Section, section_of, wanted_section
from .values import CONDITIONS
from .words import fold

TITLE = re.compile(r"\b(ani-? ?mayhem|collection|cards|(check|deck)?list|deck|inventory|binder|shoebox)\b", re.I)
LABELLED = re.compile(r"(?P<label>[^:]{1,40}:[*_]*|\[\w+\]|[^\W\d][\w ]{1,20} [-–—]) ?(?P<rest>.*\w.*)")
NEXT_LABEL = re.compile(
    r"[.,;|/]? (?=\[[HW]\] ?\w|(?:haves?|wants?|needs?|looking for): ?\w)(?<!['’]s )(?<!\bI )(?<!my )", re.I
)
BETWEEN_CARDS = re.compile(r"((?:[,;、] ?(?:and |& )?| (?:and|[&+|/•·]) )(?![^()\[\]]{0,40}[)\]]))")
COUNTED = re.compile(r"\b[x×] ?\d+$|^\d+ ?[x×]? [^\W\d]", re.I)
MAX_PIECES = 4
Read = Callable[[str], Outcome]


def read_typed(lines: Iterable[tuple[int, str]], matcher: Matcher) -> list[Outcome]:
    """An outcome for each card of each numbered line, and for each other line that is not blank."""
    read = cache(partial(read_line, matcher=matcher))
    parts_of = cache(lambda raw: list(_parts(tidy_line(raw), read, matcher)))
    parts: list[tuple[int, str, Section | None, bool]] = []
    for row, raw in lines:
        parts += [(row, *part) for part in parts_of(raw)]
        if len(parts) > MAX_ROWS:
            raise too_many_rows()
    numbered = numbered_lines([text for _, text, _, is_heading in parts if not is_heading], read, matcher)
    outcomes, section = [], OWNED
    for row, text, own_section, is_heading in parts:
        if is_heading:
            section = own_section or section
            outcomes.append(Outcome(row, shown(text), Status.SKIPPED, "A heading."))
        else:
            outcome = replace(numbered.get(text) or read(text), row=row, text=shown(text))
            outcomes.append((own_section or section).applied(outcome))
    first = next((outcome for outcome in outcomes if outcome.status != Status.SKIPPED), None)
    if first and first.status == Status.UNMATCHED and first.name == first.text and TITLE.search(first.text):
        first.status, first.message = Status.SKIPPED, "A title."
    return outcomes


def _parts(line: str, read: Read, matcher: Matcher) -> Iterator[tuple[str, Section | None, bool]]:
    """A line's headings and cards, each with the section that it starts or is in, and whether it is a heading."""
    if not line:
        return
    if _is_card(read(line)):
        remark = REMARK.fullmatch(line)
        yield line, remark and wanted_section(remark["remark"], matcher), False
        return
    for part in [line] if COMMENT.match(line) else NEXT_LABEL.split(line):
        if section := section_of(part, matcher, is_title=_is_title(part)):
            labelled = LABELLED.fullmatch(part)
            if not (labelled and _is_card(read(labelled["rest"]))):
                yield part, section, True
                continue
        labelled = None if COMMENT.match(part) else LABELLED.fullmatch(part)
        if labelled and (section := section_of(labelled["label"], matcher)):
            yield labelled["label"], section, True
            part = labelled["rest"]
        yield from ((piece, None, False) for piece in _cards_of(part, read, matcher))


def _is_title(line: str) -> bool:
    return bool(re.match(r"#{2,} |={2,}|\*\*.*\*\*$", line) or re.search(r"\b(want|wish) ?list\W*$", line, re.I))


def _is_card(outcome: Outcome) -> bool:
    return bool(outcome.card or outcome.candidates or (outcome.counted and _is_card(outcome.counted)))


def _is_misspelt(text: str, beside: str, matcher: Matcher) -> bool:
    """Whether what stands beside a card was meant as another card, and not as a note on it."""
    if COUNTED.search(text) and COUNTED.search(beside):
        return True
    is_word = len(text) > 5 and not (matcher.kind_of_clue(text) or CONDITIONS.get(fold(text)))
    return is_word and any(abs(len(card.name) - len(text)) < 2 for card in matcher.suggest(text, 1))


def _cards_of(line: str, read: Read, matcher: Matcher) -> list[str]:
    """The cards of a line such as "Akane Tendo x3, Garlic, Jr., Ryoko". Any other line stays whole."""
    if COMMENT.match(line) or len(line) > LONGEST_RUN or _is_card(read(line)) or not matcher.is_mentioned_in(line):
        return [line]
    pieces, found, at = BETWEEN_CARDS.split(line), list[str](), 0
    while at < len(pieces) > 1:
        runs = ((end, "".join(pieces[at:end]).strip()) for end in range(at + MAX_PIECES * 2 - 1, at, -2))
        end, text = next((run for run in runs if _is_card(read(run[1]))), (at + 1, pieces[at].strip()))
        found += [text] * bool(text)
        at = end + 1
        if len(found) == 10 and not any(_is_card(read(text)) for text in found):
            return [line]
    cards = [text for text in found if _is_card(read(text))]
    # An id beside its name is one card.
    ids = [card for text in cards if (card := matcher.with_id(text)) and fold(card.id) != fold(card.name)]
    if len(cards) == 2 and len(ids) == 1 and read(cards[0]).card == read(cards[1]).card:
        return [line]
    has_typo = len(cards) == 1 and any(_is_misspelt(text, cards[0], matcher) for text in found if text not in cards)
    # "Dodge / Parry" names halves of two cards by mistake.
    halves = len(found) == 2 and pieces[1] in (" / ", " & ") and not any(map(COUNTED.search, found))
    return found if (len(cards) > 1 or has_typo) and not halves else [line]
