"""A member's own shapes and presets."""

from collections.abc import Iterable
from typing import TypeVar

from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from collection.shelf import Member
from companion.setups.choices import Choices, SetupRefused
from companion.setups.models import Named, Preset, Setup, Shape
from rules.dealing.shapes import SHAPES, BadShape, own_shape, shape_named
from rules.state.board import Place
from rules.words import listed

MAX_SAVED = 100  # Of each, for one member.
Row = TypeVar("Row", bound=Named)
Chooser = TypeVar("Chooser", Preset, Setup)


def called(rows: QuerySet[Row], name: str) -> Row | None:
    # Compared here, since SQLite ignores case in ASCII only.
    return next((row for row in rows if row.name.casefold() == name.strip().casefold()), None)


def shape_called(owner: Member, name: str) -> Shape:
    shapes = Shape.objects.of(owner)
    if shape := called(shapes, name):
        return shape
    raise SetupRefused(f"There is no shape called “{name}”. Choose {listed([*SHAPES, *map(str, shapes)], 'or')}.")


def preset_called(owner: Member, name: str) -> Preset:
    presets = Preset.objects.of(owner)
    if preset := called(presets, name):
        return preset
    yours = f"Yours are {listed(map(str, presets))}." if presets else "Save one on the Deal page first."
    raise SetupRefused(f"There is no preset called “{name}”. {yours}")


def save_preset(owner: Member, name: str, choices: Choices) -> Preset:
    """Replaces a preset of the same name."""
    preset = called(Preset.objects.of(owner), name) or Preset(owner=owner)
    preset.name, preset.chosen = name, choices.written()
    return store(preset, Preset.objects.of(owner), "presets")


def save_shape(owner: Member, name: str, places: Iterable[Place], shape: Shape | None = None) -> Shape:
    """Saves a new shape, or changes `shape`. Presets and setups that use it follow a change of name."""
    if shape_named(name) or called(Shape.objects.of(owner), name) not in (None, shape):
        raise SetupRefused(f"There is already a shape called “{name}”. Choose another name.")
    try:
        board = own_shape(places)
    except BadShape as fault:
        raise SetupRefused(str(fault)) from None
    shape = shape or Shape(owner=owner)
    with transaction.atomic():
        if shape.pk and shape.name != name:
            setups = _on(shape, Setup.objects.of(owner).only("chosen"))
            users: list[Preset | Setup] = [*presets_on(shape), *setups]
            for user in users:
                user.chosen["shape"] = name
                user.save(update_fields=["chosen"])
        shape.name, shape.places = name, [list(place) for place in board]
        return store(shape, Shape.objects.of(owner), "shapes")


def presets_on(shape: Shape) -> list[Preset]:
    return _on(shape, Preset.objects.of(shape.owner))


def _on(shape: Shape, rows: Iterable[Chooser]) -> list[Chooser]:
    return [row for row in rows if row.choices.shape.casefold() == shape.name.casefold()]


def store(row: Row, others: QuerySet[Row], what: str) -> Row:
    if row.pk is None and others.count() >= MAX_SAVED:
        raise SetupRefused(f"You can keep {MAX_SAVED} {what}. Delete one to make room.")
    try:
        with transaction.atomic():
            row.save()
    except IntegrityError:
        raise SetupRefused(f"“{row.name}” was saved from another window just now. Reload and try again.") from None
    return row
