"""A collector's old workbook, made from whatever card list it is given: untidy in the ways that real ones are."""

import csv
import random
from collections import Counter
from typing import NamedTuple

from openpyxl import Workbook

COPIES = 1500


class Card(NamedTuple):
    id: str
    name: str
    set: str


def cards_of(card_list):
    with (card_list / "sets/carddata.txt").open(encoding="utf-8", errors="replace", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [Card(row["ImageFile"].split(",")[0], row["Name"].strip(), row["Set"]) for row in rows]


def write_workbook(cards, path):
    """Returns the copies by card id that it holds, apart from its four doubtful rows.

    Those are 3 of a Goku, 2 of a misspelt Akane Tendo (card005), a card of another game, and "a few" of something.
    """
    chance, names = random.Random(1996), Counter(card.name.casefold() for card in cards)
    plain = [card for card in cards if names[card.name.casefold()] == 1 and card.id != "card005"]
    listed = sorted(chance.sample(plain, 520), key=lambda card: card.set)
    copies = Counter(card.id for card in listed + chance.choices(listed[:-20], k=COPIES - 5 - 500))
    for card in listed[-20:]:
        del copies[card.id]

    workbook = Workbook()
    sheet = workbook.active
    sheet.title = "My cards"
    sheet.append(["Ani-Mayhem stuff, from the attic"])
    sheet.append([])
    sheet.append(["How many", "Card", "Shape", "Paid", "Where", "Comments", "Last checked"])
    for at, card in enumerate(listed):
        if card.set != listed[at - 1].set:
            sheet.append([])
            sheet.append([None, card.set.replace("_", " ").upper()])
        name = chance.choice([card.name, card.name, card.name.lower(), f" {card.name.upper()} "])
        shape, paid = chance.choice(["NM", "near mint", "played", "EX", None]), chance.choice([None, "$0.50", 0.25])
        where, comment = chance.choice([None, None, "Shoebox"]), "from the con" if at % 40 == 0 else None
        sheet.append([copies.get(card.id), name, shape, paid, where, comment, 1998])
    for row in ([3, "Goku"], [2, "Akane Tnedo"], [1, "Black Lotus"], ["a few", plain[0].name], [COPIES, "TOTAL"]):
        sheet.append(row)
    workbook.create_sheet("Want list").append(["Ryoko", 1])
    workbook.save(path)
    return copies
