"""What to do with the cards, step by step, for each way of getting a setup onto the table."""

from companion.setups.models import Setup
from rules.dealing.deals import HAND


def directions(setup: Setup) -> list[str]:
    choices = setup.choices
    lay = f"lay them face down in {choices.piles} piles of {choices.pile_size}, as on the map"
    steps = {
        "pull": ["Pull the cards on the list, keeping each hand apart.", f"Shuffle the board’s cards and {lay}."],
        "recipe": [
            "Sort your cards into face-down stacks by type, and shuffle each stack.",
            "Draw the numbers below without looking.",
            f"Shuffle the board’s cards together and {lay}.",
        ],
        "exact": [
            "Pull the cards on the list, keeping each hand apart.",
            "A host who will not play builds each pile in the order given, face down, as on the map.",
        ],
        "map": [
            f"Grab {setup.order.board_cards} cards of any type, shuffle them and {lay}.",
            f"Each player draws {HAND} cards, and replaces any Disaster or Location.",
            "A hand with no Character swaps a card for one.",
        ],
    }[choices.method]
    if not setup.names_cards and choices.disasters != "normal":
        steps.insert(0, f"Leave the {'major' if choices.disasters == 'gentle' else 'minor'} Disasters in the box.")
    if not setup.names_cards and choices.limits_the_pool:
        steps.insert(0, "Use only the cards that you limited this deal to.")
    blind = choices.method == "map"
    if choices.known_places and blind:
        steps.append("Locations drawn for the hands join the board, face up.")
    elif setup.known_places:
        steps.append("Lay the known places face up, where the map shows them.")
    if choices.draw_pile and blind:
        steps.append("The rest stays as the draw pile.")
    elif setup.dealt["draw_pile"]:
        steps.append("Shuffle the draw pile, and set it beside the board.")
    elif choices.draw_pile:
        steps.append("No cards were left for the draw pile: use any spare ones.")
    if choices.known_places and not blind and not setup.known_places:
        steps.append("No Location turned up, so there are no known places.")
    return steps
