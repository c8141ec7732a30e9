"""Gives a member something of every kind, made by the product's own services, so that no table is empty.

A new table or a new kind of address fails the tests that walk them all, until it is added here.
"""

import io
from decimal import Decimal

from PIL import Image

from collection.catalogue import demo, editing, faces
from collection.catalogue.models import Back
from collection.holdings import changes, goals, lists, places, scans, sharing
from collection.holdings.copies import Copies
from collection.holdings.models import Holding
from collection.imports import queueing
from collection.imports import uploads as imports
from collection.imports.applying import Options
from collection.jobs import queue
from collection.photos import confirming, snapshots
from collection.photos import uploads as photos
from collection.trades import trading
from collection.trades.wording import Offer
from companion.games import notices, seating, starting
from companion.games.access import visit_to
from companion.games.viewers import Caller, digest_of
from companion.history import logging_by_hand, summing_up
from companion.history.models import Result
from companion.setups import dealing, parties, saved
from companion.setups.choices import Choices
from companion.setups.starting import start_of
from config.accounts import invitations, tokens
from tests.support.card_lists import picture
from tests.support.card_photos import photo_of


def furnish(member, private=str, shown=str):
    """Returns what goes after each part of an address, such as {"games": 3}.

    Whatever the member types passes through `private`, or through `shown` if the guests of one game may read it.
    """
    demo.try_demo(member)
    ids = _cards(member, private, shown)
    ids |= _collection(member, ids["cards"], private)
    ids |= _import(member, private)
    ids |= _trades(member, private)
    ids |= _photo(member, private)
    ids |= _setup(member, private)
    ids |= _games(member, ids, private, shown)
    ids |= _history(member, ids, private)
    ids["tokens"] = tokens.issue(member, private("Script"))[0].pk
    return ids


def furnish_site(private=str):
    """What belongs to the whole site, and so to its owner."""
    Back.objects.create(name="green", scan=faces.store_back(picture("green", (33, 47))))
    invitation, path = invitations.invite(private("For Cy"))
    return {"invitations": invitation.pk, "invitation": path.split("/")[2]}


def game_file(players, card, title="", label="Tea break"):
    first, second = players
    commands = [
        {"do": "gain", "player": first, "card": "demo001", "as": "hana"},
        {"do": "gain", "player": first, "card": "demo043", "as": "suit"},
        {"do": "attach", "piece": "suit", "to": "hana"},
        {"do": "gain", "player": first, "card": "demo023", "as": "ramen"},
        {"do": "gain", "player": second, "card": card, "as": "friend"},
        {"do": "gain", "player": second, "typed": {"name": label}, "as": "typed"},
        {"do": "adjust", "piece": "hana", "stat": "attack", "amount": 1, "label": label},
        {"do": "damage", "piece": "hana", "amount": 1},
        {"do": "undo"},
        {"do": "redo"},
        {"do": "gain", "player": first, "card": "demo024", "as": "teapot"},
        *[{"do": "end_turn"}] * 26,  # long enough to have a snapshot
    ]
    return {"players": players, "commands": commands} | ({"title": title} if title else {})


def _art(member, shade):
    """A picture that nobody else has."""
    return Image.new("RGB", (66, 94), (member.pk * 40 % 256, shade, 99))


def _cards(member, private, shown):
    cells = {"name": shown("Cousin Momo"), "set": shown("Doodles"), "text": shown("Brings snacks.")}
    stats = {"type": "Character", "attack": "2", "defense": "3", "movement": "2", "charm": "4", "energy": "1"}
    facts = {"effects": editing.plain(editing.entry_of(member, "demo003").facts)["effects"]}
    card = editing.add_card(member, cells | stats | {"skills": shown("Juggling")}, _art(member, 10), facts)
    editing.change_card(member, "demo023", {"name": shown("Noodles")}, {})
    editing.set_scan(member, "demo023", _art(member, 60))
    return {"cards": card.pk, "faces": card.pk, "shared/*": card.pk, "effects": "effects-0"}


def _collection(member, card, private):
    binder = places.make_place(member, private("Binder"), "binder")
    places.edit_place(binder, private("Red binder"), "binder", 9)
    places.remove_place(places.make_place(member, private("Old box")))
    described = {"notes": private("From a fair"), "tags": private("signed"), "divider": private("Favourites")}
    pictures = {side: scans.store_scan(member, _art(member, shade)) for side, shade in [("front", 110), ("back", 160)]}
    copies = Copies(card, "mint", binder.pk, 1, 2, price=Decimal("12.50"), for_trade=True, **described, **pictures)
    change = changes.add(member, [(copies, 5), (copies._replace(card_id="demo001", pocket=3), 1)])
    lists.set_wants(member, {card: 9})
    lists.set_keep(member, 2)
    holding, share = Holding.objects.get(owner=member, card=card), sharing.share(member, "collection")
    return {
        "places": binder.pk,
        "copies": holding.pk,
        "holdings": holding.pk,
        "collection/history": change.pk,
        "changes": change.pk,
        "wants": card,
        "goals": goals.keep_goal(member, "t:character", private("Everybody")).pk,
        "share": share.pk,
        "shares": share.pk,
        "shared": share.token,
    }


def _import(member, private):
    done = imports.receive(member, private("shoebox.csv"), b"Name,Quantity\nLucky Cat,2\n")
    queue.run_task(job := queueing.start_import(done, Options()))
    unknown = private("Nonesuch").replace('"', '""')
    waiting = imports.receive(member, private("attic.csv"), f'Name,Quantity\n"{unknown}",1\n'.encode())
    return {"import": waiting.pk, "imports": waiting.pk, "rows": 0, "jobs": job.pk}


def _trades(member, private):
    trading.record_new(member, private("Di"), {"demo001": 1}, {"demo002": 1})
    draft = trading.take_up(member, Offer(private("Ed"), {"demo001": 1}, {"demo003": 2}))
    return {"trades": draft.trade.pk}


def _photo(member, private):
    photo, _ = photos.receive(member, io.BytesIO(photo_of(["demo002"], 1, member.pk)), private("page.jpg"))
    queue.run_task(photo.job)
    confirming.confirm(photo, confirming.Filing())
    sighting = photo.sightings.get()
    return {"photos": photo.pk, "crops": sighting.pk, "sightings": sighting.pk}


def _setup(member, private):
    shape = saved.save_shape(member, private("Bar"), [(x, 0) for x in range(4)])
    choices = Choices(players=2, shape=shape.name)
    preset = saved.save_preset(member, private("Friday"), choices)
    setup = dealing.make_setup(member, choices, 1, private("Club night"), [private("Di"), private("Ed")])
    party = parties.save_party(member, private("Favourites"), ["demo001", "demo023"])
    return {"setups": setup.pk, "parties": party.pk, "from-setup": setup.pk, "shapes": shape.pk, "presets": preset.pk}


def _games(member, ids, private, shown):
    def start(words, title, *more):
        file = game_file([words("Ann"), words("Ben")], ids["cards"], words(title), words("Tea break"))
        started = starting.start(member, file | {"commands": [*file["commands"], *more]})
        assert not started.refused, started.refused
        return started.game

    def guest_at(game):
        secret = f"the cookie of a guest at game {game.pk}"
        seating.join(game, digest_of(secret), "iPhone")
        return seating.sit(visit_to(game.pk, Caller(None, digest_of(secret))), game.players[1:]), secret

    starting.start_from(member, start_of(member, ids["setups"]))
    finished, game, open_game = (
        start(private, "Final", {"do": "end_game"}),
        start(private, "Ours"),
        start(shown, "Open"),
    )
    notices.write(finished.pk, private("A notice"))
    (phone, _), (guests_phone, secret) = guest_at(game), guest_at(open_game)
    ticket = snapshots.submit_snapshot(member, io.BytesIO(photo_of(["demo002"], 1)))
    queue.run_task(queue.jobs_of(member).first())
    return {
        "frames": ticket,
        "games": game.pk,
        "phones": phone.pk,
        "join": game.code,
        "games/*/photos": ticket,
        "history": finished.pk,
        "guest": {"games": open_game.pk, "phones": guests_phone.pk, "cookie": secret},
    }


def _history(member, ids, private):
    summing_up.catch_up(member)
    scores = [(private("Ann"), 7), (private("Di"), 4)]
    told = logging_by_hand.Told(scores, title=private("At the lake"), minutes=45, notes=private("It rained."))
    result = logging_by_hand.keep(Result(owner=member), told)
    return {"logged": result.pk, "results": result.pk, "history/games": ids["history"]}
