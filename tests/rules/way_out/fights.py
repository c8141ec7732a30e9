"""Random fights, dealt from any cards."""

from rules.cards import effects as fx
from tests.rules.table import CARDS, Table, bonus, card, character, disaster, flash

INVENTED = [
    *CARDS,
    character("cat", 1, 2, effects=[{"kind": "cheat_death"}]),
    character("duelist", 3, 2, effects=[bonus(attack=3) | {"against": "Robot"}]),
    character("medic", 1, 3, plays=[{"effects": [{"kind": "heal", "who": "target", "amount": 2}], "once": "turn"}]),
    disaster("tank", 6, 6, categories=["Robot"], effects=[{"kind": "shield", "soaks": 1}]),
    disaster("swarm", 3, 5, effects=[{"kind": "strikes", "everyone": True}]),
    disaster("bully", 4, 7, effects=[{"kind": "strikes", "prefers": "Male"}]),
    disaster("mob", 2, 4, effects=[bonus(attack=1, defense=1) | {"per": "Character"}]),
    flash("rage", {"kind": "stat", "times": {"attack": 2}}),
    flash("lunge", bonus(attack=4, defense=-1)),
    flash("glare", bonus(attack=-2) | {"who": "opponent"}),
    flash("dart", {"kind": "damage", "who": "opponent", "amount": 3}),
    flash("salve", {"kind": "heal", "amount": 3}),
    flash("rally", bonus(defense=1, charm=1) | {"who": "party"}),
    flash("ambush", {"kind": "first_strike"}),
    flash("dodge", {"kind": "shield"}),
    flash("recharge", bonus(energy=2, attack=1)),
    card("suit", "Equipment", effects=[{"kind": "stat", "set": {"attack": 5, "defense": 4}}]),
    card("bomb", "Item", plays=[{"effects": [{"kind": "defeat", "who": "target"}]}]),
    card("pistol", "Item", uses=1, effects=[bonus(attack=3)]),
]

_FOR_FIGHTS = (fx.Shield, fx.Hold, fx.FirstStrike, fx.Heal, fx.Damage, fx.Defeat, fx.Control, fx.CheatDeath)


def of_use(card):
    """Whether a card in hand could matter in a fight."""
    effects = [*card.effects, *(effect for play in card.plays for effect in play.effects)]
    changes = any(isinstance(e, fx.Change) and e.stats - {"movement"} for e in effects)
    return card.fits_hand and not card.is_character and (changes or any(isinstance(e, _FOR_FIGHTS) for e in effects))


def fight(cards, random, characters, held):
    """A table where Ann faces the piece `threat`, with a hand and perhaps a wound."""
    while True:
        options = {name: random.random() < 0.4 for name in ("protect", "charm_stops_blow", "bonk")}
        table = Table(*cards, **options)
        party = random.choices([each for each in cards if each.is_character], k=characters)
        hand = random.choices([each for each in cards if of_use(each)], k=held)
        for number, each in enumerate(party + hand):
            table.do("gain", player="Ann", card=each.id, as_=f"p{number}")
        if random.random() < 0.3:
            table.attempt("damage", piece="p0", amount=random.randint(1, 3))
        table.do("reveal", card=random.choice([each for each in cards if each.fights]).id, as_="threat")
        if table["threat"]["zone"] == "board" and table.game.party("Ann"):
            return table
