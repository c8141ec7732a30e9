"""What a reading comes to, for the page, the API and the command alike."""

from collections import Counter
from collections.abc import Callable, Iterable

from .reading.matching import Known, Matcher, describe
from .reading.outcomes import Outcome, Reading, Status

FILTERS: dict[str, Callable[[Outcome], bool]] = {
    "problems": lambda outcome: outcome.is_problem,
    "matched": lambda outcome: outcome.status == Status.MATCHED,
    "warnings": lambda outcome: outcome.status == Status.MATCHED and bool(outcome.message),
    "wanted": lambda outcome: bool(outcome.wish),
    "skipped": lambda outcome: outcome.status == Status.SKIPPED,
    "all": lambda outcome: True,
}


def rows_of(reading: Reading, show: str) -> list[tuple[int, Outcome]]:
    """The rows that pass one of `FILTERS`, each with its index."""
    return [(index, outcome) for index, outcome in enumerate(reading.outcomes) if FILTERS[show](outcome)]


def overview(reading: Reading) -> dict[str, object]:
    return {
        "tally": tally(reading),
        "columns": reading.columns,
        "notices": reading.notices,
        "question": reading.question,
    }


def tally(reading: Reading) -> dict[str, int]:
    """Rows by status, and the copies and different cards that the matched ones hold."""
    rows = Counter(outcome.status for outcome in reading.outcomes)
    cards = copies_by_card(reading.outcomes)
    return {status.value: rows[status] for status in Status} | {"copies": cards.total(), "cards": len(cards)}


def copies_by_card(outcomes: Iterable[Outcome]) -> Counter[str]:
    copies: Counter[str] = Counter()
    for outcome in outcomes:
        if outcome.card:
            copies[outcome.card] += outcome.quantity
    return copies


def suggestions(outcome: Outcome, matcher: Matcher) -> list[Known]:
    if outcome.status == Status.AMBIGUOUS:
        return [matcher.cards[card_id] for card_id in outcome.candidates if card_id in matcher.cards]
    return matcher.suggest(outcome.name) if outcome.status == Status.UNMATCHED else []


def in_words(outcome: Outcome, suggested: Iterable[Known], fate: str = "") -> str:
    """A row, what becomes of it and why, and for an unknown name the cards that it may have meant."""
    close = " or ".join(map(describe, suggested)) if outcome.status == Status.UNMATCHED else ""
    parts = [f"{outcome.where}, “{outcome.text}”:", fate and f"{fate}.", outcome.message]
    return " ".join(filter(None, [*parts, close and f"Did you mean {close}?"]))


def as_json(index: int, outcome: Outcome, suggested: Iterable[Known]) -> dict[str, object]:
    return {
        "index": index,
        "sheet": outcome.sheet,
        "row": outcome.row,
        "text": outcome.text,
        "outcome": outcome.status.value,
        "card": outcome.card,
        "quantity": outcome.quantity,
        "message": outcome.message,
        "wanted": {"card": wish.card or None, "quantity": wish.quantity} if (wish := outcome.wish) else None,
        "suggestions": [card.id for card in suggested],
    }
