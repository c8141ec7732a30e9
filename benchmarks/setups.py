"""Fair deals against fistfuls, from one of each real card."""

from collections import Counter
from random import Random

from benchmarks.deal_checker import chi_square_z, verdicts
from benchmarks.harness import Report, median_seconds, shared_folder
from collection.catalogue.loading import load_list
from collection.holdings import changes
from collection.holdings.copies import Copies
from collection.members import first_owner
from collection.shelf import Member, catalogue_for
from companion.setups.choices import MODES, Choices
from companion.setups.dealing import deals, make_setup
from companion.setups.pool import pool_for
from rules.dealing.deals import Deal
from rules.dealing.guarantees import PROMISES, promised

DEALS = 2000
MANY = 100_000
P_0_001 = 3.1


def run(report: Report) -> None:
    if (shared := shared_folder()) is None:
        report.skip("ANIMAYHEM_SHARED does not name the community card list")
        return
    load_list(shared / "card-list")
    owner = first_owner()
    cards = list(catalogue_for(owner))
    changes.add(owner, [(Copies(card), 1) for card in cards])
    for players in (1, 3):
        _compare(report, owner, players, len(cards))
    _bias(report, owner, "one of each")

    few = _seconds(owner)
    # Unevenly, and in many holdings, as a real hoard would be.
    extra = Counter(Random(1).choices(cards, [1 + n % 7 for n in range(len(cards))], k=MANY - len(cards)))
    changes.add(owner, [(Copies(card, notes=f"lot {n}"), 10) for card in extra for n in range(extra[card] // 10)])
    changes.add(owner, [(Copies(card), copies % 10) for card, copies in extra.items() if copies % 10])
    many = _seconds(owner)
    report.figure(f"A fair setup for 3, read, dealt and saved, from {len(cards)} copies", 1000 * few, "ms")
    report.figure(f"The same from {MANY:,} copies", 1000 * many, "ms")
    report.ratio(f"{MANY:,} copies against {len(cards)}", many, few, at_most=2)
    _bias(report, owner, f"{MANY:,} copies")


def _deal(owner: Member, choices: Choices) -> list[Deal]:
    return [dealt.deal for dealt in deals(owner, choices, seed=choices.players, count=DEALS)]


def _compare(report: Report, owner: Member, players: int, cards: int) -> None:
    dealt = {mode: _deal(owner, Choices(mode=mode, players=players)) for mode in MODES}
    rng = Random(0)
    checked = {mode: [verdicts(deal, rng) for deal in dealt[mode]] for mode in MODES}
    print(f"\n  {f'{DEALS:,} boards of 10 piles for {players}: share that pass':<66} {'fair':>10} {'fistful':>10}")
    for guarantee in promised(Choices(players=players).order()):
        fair, fistful = (100 * sum(each[guarantee] for each in checked[mode]) / DEALS for mode in MODES)
        least = 95 if guarantee == "sealed" else 100
        words = "No pile is sealed by a blind shuffle" if guarantee == "sealed" else PROMISES[guarantee]
        verdict = f"fair at least {least}: {'met' if fair >= least else 'MISSED'}"
        print(f"  {words:<66} {fair:>9.2f}% {fistful:>9.2f}%  {verdict}")
        if fair < least:
            report.missed.append(words)
    seen = {card.id for deal in dealt["fair"] for card in deal.cards()}
    report.figure("Cards that appear in some fair deal", 100 * len(seen) / cards, "%", at_least=90)


def _bias(report: Report, owner: Member, stock: str) -> None:
    """U2 and U3 favour some types for the hands, so there each card is compared with others of its kind."""
    dealt, pool = _deal(owner, Choices(mode="fistful", players=3)), sorted(pool_for(owner, Choices()), key=str)
    on_board = Counter(card.id for deal in dealt for card in deal.board)
    in_hand = Counter(card.id for deal in dealt for hand in deal.hands for card in hand)
    for where, seen, entries in (
        ("board", on_board, pool),
        ("hands' Characters", in_hand, [entry for entry in pool if entry[0].is_character]),
        ("hands' other cards", in_hand, [entry for entry in pool if entry[0].fits_hand and not entry[0].is_character]),
    ):
        z = chi_square_z([seen[card.id] for card, _ in entries], [copies for _, copies in entries])
        report.figure(f"Fistful bias, {stock}, {where}: chi-square as z", z, at_most=P_0_001)


def _seconds(owner: Member) -> float:
    return median_seconds(lambda: make_setup(owner, Choices(players=3)), repeat=60)
