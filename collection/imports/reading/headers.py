"""What column names mean, including those of ManaBox, Deckbox, Moxfield, Dragon Shield and TCGplayer."""

import re

from .words import fold, vocabulary

FIELDS = {
    "name": "Card name",
    "id": "Card id",
    "quantity": "Quantity",
    "extra": "More copies",
    "wanted": "Copies wanted",
    "having": "Owned or wanted",
    "set": "Set or series",
    "rarity": "Rarity",
    "type": "Card type",
    "number": "Card number",
    "condition": "Condition",
    "place": "Place",
    "place_kind": "Kind of place",
    "pockets": "Pockets per page",
    "page": "Page",
    "pocket": "Pocket",
    "divider": "Divider",
    "price": "Price paid",
    "for_trade": "For trade",
    "tags": "Tags",
    "foil": "Foil",
    "notes": "Notes",
    "homemade": "Home-made card",
}
UNUSED = "unused"
NUMBERING = "numbering"
# Where two columns could be one field, the earlier word wins.
MEANINGS = vocabulary(
    {
        "name": "name, card name, card, cards, card title, title, simple name, product name, product, item, item name, "
        "english name, name of card, karte, kartenname, nom, carte, nombre, carta, nome, naam, kaart, カード名, 名前",
        "id": "card id, id, image file, image, code, card code, identifier",
        "quantity": "quantity, qty, count, copies, owned, own, have, amount, total quantity, total qty, qnty, qnt, qt, "
        "quant, qtty, q, cnt, ct, how many, number owned, no of copies, number of copies, no of cards, "
        "number of cards, in stock, stock, on hand, got, haves, i have, collected, in collection, pcs, pieces, units, "
        "reg qty, total, amt, x, n, anzahl, menge, stück, quantité, qté, cantidad, "
        "quantità, quantidade, aantal, antal, 枚数, 数量",
        "extra": "add to quantity, foil qty, foil quantity, foil count, foil copies",
        "wanted": "want, wants, wanted, need, needs, needed, missing, wishlist, wish, want list, i want, i need, "
        "still need, looking for, to buy, to get, to find",
        "set": "set, set name, edition, edition name, expansion, card set, set code, edition code, series, release",
        "rarity": "rarity, rar, card rarity, seltenheit, rareté, rareza",
        "type": "type, card type, kind",
        "number": "card number, card no, collector number, collector no, cn",
        "condition": "condition, cond, card condition, grade, grading, quality, state, zustand, état, estado",
        "place": "place, binder name, folder name, binder, folder, location, box, storage, stored in, kept in, where, "
        "album, container",
        "place_kind": "place kind, kind of place, place type, binder type",
        "pockets": "pockets per page, pockets",
        "page": "page, binder page, pg",
        "pocket": "pocket, slot",
        "divider": "divider, section, tab",
        "price": "price paid, purchase price, price bought, paid, bought for, acquired price, my price, cost, "
        "price each, unit price, price, preis, prix, precio",
        "for_trade": "for trade, trade quantity, tradelist count, trade count, trade qty, trade, to trade",
        "tags": "tags, tag, labels, label",
        "foil": "foil, printing, finish",
        "notes": "notes, note, comments, comment, remarks, remark, memo",
        "homemade": "home-made card",
        NUMBERING: "number, no, nr, num",
        UNUSED: "attack, atk, defense, defence, def, movement, mov, move, charm, energy, uses, skills, requirements, "
        "categories, instructions, text, year, date, date bought, date added, last modified, row, line, index, rank, "
        "language, lang, manabox id, scryfall id, product id, tcgplayer id, multiverse id, printing id, sku, value, "
        "low, mid, avg, trend, market, signed, misprint, "
        "altered, alter, proxy, promo, textless, artist proof, altered art, points, rating, purchase price currency",
    }
)
RANK = {word: rank for rank, word in enumerate(MEANINGS)}
COUNTING = re.compile(r"\b(quantity|quantities|qty|count|copies|owned|how many)\b", re.I)
MEASURING = re.compile(
    r"\b(price|value|worth|cost|year|date|id|score|level|power|rating|rank|stars|weight)\b|[$€£%]", re.I
)
WANTING = re.compile(r"\b(want|need|wish|missing)", re.I)
NOT_OWNED = re.compile(r"trade|want|need|wish|miss|sold|spare|foil|page|keep|max|\bnot\b", re.I)


def _word(label: str) -> str:
    return fold(label) if fold(label) in MEANINGS else fold(re.sub(r"[(\[].*", "", label[:100]))


def field_of(label: str) -> str:
    """The field that a column name stands for, `UNUSED`, `NUMBERING`, or "" if it is unknown."""
    if label.strip() == "#":
        return NUMBERING
    if re.fullmatch(r"card ?#", label.strip(), re.I):
        return "number"
    return MEANINGS.get(_word(label), "")


def loose_field_of(label: str) -> str:
    """As `field_of`, in a row already known to be the header, where "Copies I own" can only be a quantity."""
    if WANTING.search(label[:100]) and not MEASURING.search(label[:100]):
        return "wanted"
    if COUNTING.search(label[:100]) and NOT_OWNED.search(label[:100]):
        return field_of(label) if fold(label) in MEANINGS else UNUSED
    if known := field_of(label):
        return known
    return "quantity" if COUNTING.search(label[:100]) else UNUSED if MEASURING.search(label[:100]) else ""


def rank_of(label: str) -> int:
    return RANK.get(_word(label), RANK["total"] - 1)
