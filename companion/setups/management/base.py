"""The options that `animayhem deal` and `animayhem simulate` share."""

import re
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from msgspec.structs import replace

from collection.shelf import Member, MemberCommand, catalogue_for, scopes
from companion.setups.choices import DIFFICULTIES, HARSHNESS, MODES, TEXT_LENGTH, Choices, Seat, SetupRefused
from companion.setups.dealing import order_for
from companion.setups.forms import DealForm, faults_of
from companion.setups.parties import party_called
from companion.setups.saved import preset_called
from rules.dealing.shapes import SHAPES
from rules.words import listed


class DealingCommand(MemberCommand):
    """A SetupRefused that is raised while it runs is shown as the command's refusal."""

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--mode", choices=list(MODES), help="fair (the default), or Jennifer's fistful")
        add("--players", type=int, metavar="N", help="1 (the default) to 6")
        add("--piles", type=int, metavar="N", help="4 to 60; 10 by default")
        add("--pile-size", type=int, metavar="N", help="3 (the default) to 5")
        add("--shape", metavar="NAME", help=f"{', '.join(SHAPES)}, or a shape you have saved; grid by default")
        add("--only", metavar="QUERY", help="use only the cards that match this search")
        add("--seed", type=int, metavar="N", help="the same seed gives the same deals")
        add("--preset", metavar="NAME", help="start from saved choices; other options override them")
        add("--disasters", choices=list(HARSHNESS))
        add(
            "--difficulty", choices=list(DIFFICULTIES), help="find a solitaire deal won about 85, 60 or 30 times in 100"
        )
        add("--target", type=int, metavar="N", help="the solitaire target; 10 by default")
        add("--set", dest="sets", action="append", metavar="NAME", help="use only this set; may be repeated")
        add("--series", action="append", metavar="NAME", help="use only this series; may be repeated")
        add("--place", dest="places", action="append", metavar="NAME", help="use only this binder or box; likewise")
        add("--ban", dest="banned", action="append", metavar="ID", help="leave this card out; may be repeated")
        for flag, value, meaning in (
            ("--hand", "ID,ID...", "start this seat's hand with these cards. Seats count from 0"),
            ("--party", "NAME", "give this seat a saved party"),
            ("--theme", "QUERY", "fill this seat's hand from a series or a search"),
        ):
            add(flag, action="append", default=[], metavar=f"SEAT={value}", help=f"{meaning}; may be repeated")
        for flag, meaning in (
            ("--even", "swap a few cards, even chosen ones, if the parties are uneven"),
            ("--closest-match", "play a few deals for several players, and keep the most even"),
            ("--no-duplicates", "use each card once at most"),
            ("--skip-draw-cards", "leave out cards that need a draw pile"),
            ("--draw-pile", "set a draw pile aside (U4)"),
            ("--known-places", "lay some Locations face up (U5)"),
        ):
            add(flag, action="store_true", default=None, help=meaning)

    def run_from_argv(self, argv: list[str]) -> None:
        # argparse takes a search that starts with a minus sign for an option, unless it is joined on.
        words: list[str] = []
        for word in argv:
            words.append(f"{words.pop()}={word}" if words[-1:] == ["--only"] and not word.startswith("--") else word)
        super().run_from_argv(words)

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            super().handle(*args, **options)
        except SetupRefused as refusal:
            raise CommandError(str(refusal)) from None

    def choices(self, member: Member, options: dict[str, Any]) -> Choices:
        if unknown := [card for card in options["banned"] or () if card not in catalogue_for(member)]:
            raise CommandError(f"No card has the id “{unknown[0]}”. `{settings.COMMAND} cards` lists the ids.")
        preset = preset_called(member, options["preset"]).chosen if options["preset"] else {}
        if options["places"]:
            options["places"] = [_place_called(member, name) for name in options["places"]]
        form = DealForm(preset | {name: value for name, value in options.items() if value is not None})
        if not form.is_valid():
            raise CommandError(faults_of(form))
        usual = Choices.read(preset).seats
        choices = replace(form.choices, seats=_seats(member, options, form.choices.players, usual))
        order = order_for(member, choices)
        if options["piles"] not in (None, order.piles):
            raise CommandError(f"The shape “{order.shape}” has {order.piles} piles. Leave out --piles.")
        return choices


def _seats(member: Member, options: dict[str, Any], players: int, preset: tuple[Seat, ...]) -> tuple[Seat, ...]:
    """What --hand, --party and --theme give each seat, in place of what a preset gives it."""
    given: dict[int, Seat] = {}
    for flag in ("hand", "party", "theme"):
        for text in options[flag]:
            if not (found := re.fullmatch(rf"\s*([0-9]{{1,9}})\s*=\s*(\S.{{0,{TEXT_LENGTH}}})", text)):
                example = {"hand": "0=card005,card042", "party": "0=Favourites", "theme": "0=series:ranma"}[flag]
                raise CommandError(f"“{text[:60]}” is not a seat and a value. Write it like --{flag} {example}.")
            number, value = int(found[1]), found[2].strip()
            if number >= players:
                last = f"the last is {players - 1}" if players > 1 else "one player has seat 0"
                raise CommandError(f"There is no seat {number}: seats count from 0, so {last}. See --players.")
            if flag == "hand":
                ids = filter(None, map(str.strip, value.split(",")))
                given[number] = Seat(cards=(*given.get(number, Seat()).cards, *ids))
            elif number in given:
                raise CommandError(f"Seat {number} is given twice. It takes some cards, one party or one theme.")
            else:
                given[number] = Seat(party=party_called(member, value).pk) if flag == "party" else Seat(theme=value)
    seats = dict(enumerate(preset)) | given
    return tuple(seats.get(number, Seat()) for number in range(players))


def _place_called(member: Member, name: str) -> int:
    places = scopes(member).places
    for place, its_name in places.items():
        if its_name.casefold() == name.casefold():
            return place
    raise CommandError(f"You have no binder or box called “{name}”. You have {listed(places.values()) or 'none'}.")
