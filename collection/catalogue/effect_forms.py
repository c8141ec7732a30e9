"""Forms for effects and plays. Their fields come from the rules' own types, so a new kind of effect gets a form."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import msgspec
from django import forms

from collection.catalogue.effect_fields import DETAILED, field_for, specs_of, struct_in, words_for
from collection.catalogue.effects import Piece
from collection.catalogue.spelling import Speller
from collection.edits import EditForm
from rules.cards import effects as fx
from rules.cards.card import Card
from rules.cards.conditions import doubts
from rules.cards.pinning import CONDITION_KEYS, conditions_in
from rules.cards.reading import Facts
from rules.cards.stats import STATS

_LIMITS = (
    "automation", "energy", "turns", "spent_by", "stacks", "replaces", "works_in_stock", "stays", "storm_only",
    "needs_draw_pile", "note",
)  # fmt: skip
_RARE = (
    "against",
    "when",
    "unless",
    "itself",
    "ask",
    "form",
    "otherwise",
    "unaided",
    "skip",
    "away",
    "but",
    "reach",
    "per_head",
    "takes_move",
    "shared",
    "every",
)
_INSIDE = ("effects", "options")  # These have rows of their own on the effects page.
_NEW_OPTIONS = (fx.Option("First option"), fx.Option("Second option"))


class SpeltForm(forms.Form):
    """Refuses a mistyped word in a condition, unless the card had it already."""

    def check_spelling(self, names: list[str], speller: Speller, card: Card) -> None:
        allowed = {term for condition in conditions_in(card) for term in doubts(condition, lambda trait: False)}
        for name in names:
            for fault in list(speller.faults_in(self.cleaned_data.get(name, ""), allowed)):
                self.add_error(name, fault)


class LimitsForm(SpeltForm, EditForm):
    """A card's mark, and the facts about it that are not effects."""

    def __init__(self, card: Card, speller: Speller, data: Any = None) -> None:
        super().__init__(data, label_suffix="", initial={name: getattr(card, name) for name in _LIMITS})
        self.card, self.speller = card, speller
        specs = specs_of(Facts)
        self.fields.update({name: field_for(Facts, specs[name], getattr(card, name)) for name in _LIMITS})
        for name in ("automation", "spent_by"):
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices, field.required = list(field.widget.choices)[1:], True

    def clean(self) -> None:
        self.check_spelling(["replaces"], self.speller, self.card)


@dataclass
class Row:
    """What stands for one key on the page: a field, five stats, or a field with the keys that spell it out."""

    key: str
    label: str
    field: forms.BoundField | None = None
    stats: list[tuple[str, forms.BoundField]] | None = None
    detail: "Group | None" = None
    in_use: bool = False


class Group:
    """The fields of one rules type, within a form. A selector inside it is a group of its own."""

    def __init__(self, form: "PieceForm", kind: type, current: object, prefix: str = "") -> None:
        self.form, self.kind, self.current, self.prefix = form, kind, current, prefix
        self.specs = {key: spec for key, spec in specs_of(kind).items() if key not in _INSIDE}
        self.details: dict[str, Group] = {}
        for key, spec in self.specs.items():
            name, value = prefix + key, self._value(key)
            if isinstance(spec.type, msgspec.inspect.DictType):
                for stat in STATS:
                    form.fields[f"{name}_{stat}"] = field = field_for(kind, spec, value.get(stat))
                    field.widget.attrs["aria-label"] = f"{stat.capitalize()}: {str(field.label).lower()}"
                continue
            inner = struct_in(spec)
            is_detailed = inner is not None and isinstance(value, inner)
            form.fields[name] = field_for(kind, spec, DETAILED if is_detailed else value, form.speller.skills)
            # Selectors can hold selectors without end, so one that lies deeper gets its fields once it is chosen.
            if inner and (is_detailed or not prefix or (form.data.get(name) == DETAILED and prefix.count("-") < 6)):
                self.details[key] = Group(form, inner, value if is_detailed else None, f"{name}-")

    def _value(self, key: str) -> Any:
        spec = self.specs[key]
        if self.current is not None:
            return getattr(self.current, key)
        if spec.default_factory is not msgspec.NODEFAULT:
            return spec.default_factory()
        return None if spec.default is msgspec.NODEFAULT else spec.default

    def chosen(self) -> Iterator["Group"]:
        """Gives this group, and each one inside it that the member has chosen to use."""
        yield self
        for key, group in self.details.items():
            if self.form.cleaned_data.get(self.prefix + key) == DETAILED:
                yield from group.chosen()

    def values(self) -> dict[str, Any]:
        """Gives what was filled in, as JSON would have it. An empty field leaves its key at the default."""
        cleaned = self.form.cleaned_data
        values: dict[str, Any] = {}
        for key, spec in self.specs.items():
            value = cleaned.get(self.prefix + key)
            if isinstance(spec.type, msgspec.inspect.DictType):
                given = {stat: cleaned[f"{self.prefix}{key}_{stat}"] for stat in STATS}
                values[key] = {stat: number for stat, number in given.items() if number is not None}
            elif key in self.details and value == DETAILED:
                values[key] = self.details[key].values()
            elif value not in (None, "", []):
                values[key] = value
        return values

    def _rows(self, *, rare: bool) -> list[Row]:
        shared = fx.BaseEffect.__struct_fields__ if issubclass(self.kind, fx.BaseEffect) else ()
        keys = sorted(self.specs, key=lambda key: (key in shared, key not in ("add", "event", "of")))
        return [self._row(key) for key in keys if (key in _RARE) == rare]

    def _row(self, key: str) -> Row:
        name, label = self.prefix + key, words_for(self.kind, key)[0]
        if isinstance(self.specs[key].type, msgspec.inspect.DictType):
            return Row(key, label, stats=[(stat, self.form[f"{name}_{stat}"]) for stat in STATS])
        field = self.form[name]
        return Row(key, label, field, detail=self.details.get(key), in_use=field.value() not in (None, "", False, "0"))

    def usual_rows(self) -> list[Row]:
        return self._rows(rare=False)

    def rare_rows(self) -> list[Row]:
        return self._rows(rare=True)

    def uses_rare_rows(self) -> bool:
        return any(row.in_use for row in self.rare_rows())


class PieceForm(SpeltForm):
    """One effect, play or option, apart from the steps inside it. After validation it is in `piece`."""

    piece: Piece

    def __init__(
        self, kind: type[Piece], current: Piece | None, card: Card, speller: Speller, data: Any = None
    ) -> None:
        super().__init__(data, label_suffix="")
        self.kind, self.current, self.card, self.speller = kind, current, card, speller
        self.group = Group(self, kind, current)

    def clean(self) -> None:
        groups = list(self.group.chosen())
        conditions = [group.prefix + key for group in groups for key in group.specs if key in CONDITION_KEYS]
        self.check_spelling(conditions, self.speller, self.card)
        for group in groups[1:]:
            if not any(name.startswith(group.prefix) for name in self.data):
                self.add_error(group.prefix.removesuffix("-"), "Now fill in the part that has opened below.")
        if self.errors:
            return
        inside = {key: getattr(self.current, key) for key in _INSIDE if hasattr(self.current, key)}
        if self.kind is fx.Either:
            inside.setdefault("options", _NEW_OPTIONS)
        try:
            self.piece = msgspec.convert(self.group.values() | msgspec.to_builtins(inside), self.kind)
        except msgspec.ValidationError as error:
            raise forms.ValidationError(f"{error}.") from error
