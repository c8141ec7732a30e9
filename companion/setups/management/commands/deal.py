"""`animayhem deal`."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from django.core.management.base import CommandError, CommandParser

from collection.shelf import Member
from companion.setups.dealing import Dealt, deals
from companion.setups.management.base import DealingCommand
from companion.setups.maps import map_of
from companion.setups.trying import missed_aim
from rules.cards.card import Card
from rules.dealing.guarantees import GaveWay, Guarantee
from rules.players.rating import Rating
from rules.state.board import labels

MAX_DEALS = 100_000


class Command(DealingCommand):
    help = "Deals setups from the cards you own, and stores nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--count", type=int, metavar="N", default=1, help=f"how many deals, up to {MAX_DEALS}")
        parser.add_argument("--rate", action="store_true", help="rate each deal by playing it")

    def run(self, member: Member, **options: Any) -> None:
        if not 1 <= options["count"] <= MAX_DEALS:
            raise CommandError(f"The count must be from 1 to {MAX_DEALS}.")
        choices = self.choices(member, options)
        results: list[Any] = []
        times: Counter[Guarantee] = Counter()
        examples: dict[Guarantee, GaveWay] = {}
        uneven: list[str] = []
        for dealt in deals(member, choices, options["seed"], options["count"], rate=options["rate"]):
            results.append(dealt.as_json() if self.wants_json else _in_words(dealt))
            if warning := missed_aim(choices, dealt.rating):
                self.note(warning)
            gave_way = dealt.gave_way
            if dealt.uneven:
                uneven.append(" ".join(["The parties are uneven.", *dealt.uneven]))
                gave_way = [missed for missed in gave_way if missed.guarantee not in ("score", "strength")]
            times.update(missed.guarantee for missed in gave_way)
            examples |= {missed.guarantee: missed for missed in gave_way}
        self.answer(results, "" if self.wants_json else "\n\n".join(results))
        notes = [(str(missed), times[guarantee]) for guarantee, missed in examples.items()]
        if uneven:
            advice = "No spare card would help further." if choices.even else "Add --even to even them."
            notes.append((f"{uneven[-1]} {advice}", len(uneven)))
        for note, count in notes:
            self.note(f"{note} ({count} of {len(results)} deals)" if results[1:] else note)


def _rating_in_words(rating: Rating) -> str:
    chances = ", ".join(f"hand {seat} wins {share:.0%}" for seat, share in enumerate(rating.wins, 1))
    return (
        f"In {rating.games} games, {chances}. Medians: rounds {rating.rounds:g}, Disasters fought {rating.fights:g}. "
        f"{rating.wipe_out:.0%} of parties are wiped out."
    )


def _in_words(dealt: Dealt) -> str:
    deal, evened_by, rating = dealt.deal, dealt.evened_by, dealt.rating

    def named(cards: Iterable[Card]) -> str:
        return "; ".join(card.name for card in cards)

    board, known = [pile.at for pile in deal.piles], [pile.at for pile in deal.known]
    names, drawn = (
        labels([*board, *known]),
        map_of(board, len(deal.piles[0].cards), known, rating.minutes if rating else None),
    )
    left, top = min(x for x, _ in names), min(y for _, y in names)
    rows = (
        "".join(f"{names.get((left + x, top + y), ''):<5}" for x in range(drawn.columns)).rstrip()
        for y in range(drawn.rows)
    )
    return "\n".join(
        [
            f"{drawn.piles} piles, {drawn.time}, {drawn.space}. Top card first.",
            *rows,
            *(f"{names[pile.at]}: {named(pile.cards)}" for pile in deal.piles),
            *(f"{names[pile.at]}, face up: {named(pile.cards)}" for pile in deal.known),
            *(f"Hand {seat}: {named(hand)}" for seat, hand in enumerate(deal.hands, 1)),
            *([f"Draw pile: {named(deal.draw_pile)}"] if deal.draw_pile else []),
            *(f"To even the parties, {swap.new.name} took the place of {swap.old.name}." for swap in evened_by),
            *([_rating_in_words(rating)] if rating else []),
        ]
    )
