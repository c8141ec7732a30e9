"""Forms for effects and plays. Their fields come from the rules' own types, so a new kind of effect gets a form."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec
from django import forms
from msgspec import inspect

from collection.catalogue.effect_words import CHOICE_WORDS, FIELD_WORDS
from rules.cards.conditions import questions
from rules.cards.effects import BaseEffect, Play
from rules.cards.reading import Facts
from rules.cards.stats import STATS
from rules.words import plural

_LIMITS = ("automation", "energy", "turns", "spent_by", "stacks", "works_in_stock", "stays", "storm_only")
_CONDITIONS = ("only", "against", "when", "unless", "requires", "costs", "prefers")
_RARE = ("against", "when", "unless", "ask", "form", "per")


class ValueForm(forms.Form):
    """Edits the named fields of a rules type. After validation, `values` has them as JSON would."""

    def __init__(self, kind: type, names: tuple[str, ...], current: object, data: Any = None) -> None:
        super().__init__(data, label_suffix="")
        self.specs = {spec.name: spec for spec in _specs_of(kind) if spec.name in names}
        self.by_stat = [name for name in names if isinstance(self.specs[name].type, inspect.DictType)]
        for name in names:
            spec = self.specs[name]
            value = getattr(current, name, None if spec.default is msgspec.NODEFAULT else spec.default)
            self.fields.update(_fields_for(spec, value))

    @property
    def values(self) -> dict[str, Any]:
        values = {name: self.cleaned_data.get(name) for name in self.specs}
        for name in self.by_stat:
            given = {stat: self.cleaned_data.get(f"{name}_{stat}") for stat in STATS}
            values[name] = {stat: number for stat, number in given.items() if number is not None}
        return values


class LimitsForm(ValueForm):
    def __init__(self, card: object, data: Any = None) -> None:
        super().__init__(Facts, (*_LIMITS, "needs_draw_pile", "note"), card, data)
        for name in ("automation", "spent_by"):
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices, field.required = list(field.widget.choices)[1:], True


class PieceForm(ValueForm):
    """One effect, or one play apart from its effects. After validation it is in `piece`."""

    piece: BaseEffect | Play

    def __init__(self, kind: type[BaseEffect | Play], current: BaseEffect | Play | None, data: Any = None) -> None:
        names = [name for name in kind.__struct_fields__ if name != "effects"]
        names.sort(key=lambda name: (name in BaseEffect.__struct_fields__, name != "add"))
        super().__init__(kind, tuple(names), current, data)
        self.kind, self.current = kind, current

    def clean(self) -> None:
        if self.errors:
            return
        values = self.values | ({"effects": self.current.effects} if isinstance(self.current, Play) else {})
        try:
            self.piece = msgspec.convert(msgspec.to_builtins(values), self.kind)
        except msgspec.ValidationError as error:
            raise forms.ValidationError(f"{error}.") from error

    @property
    def unknown_terms(self) -> list[str]:
        """Words in its conditions that the rules cannot work out, and so will ask the table about."""
        conditions = [getattr(self.piece, name, "") for name in _CONDITIONS]
        return [term for words in conditions if "ask " not in words for term in questions(words)]

    def stat_rows(self) -> list[tuple[str, list[tuple[str, forms.BoundField]]]]:
        return [(FIELD_WORDS[name][0], [(stat, self[f"{name}_{stat}"]) for stat in STATS]) for name in self.by_stat]

    def usual_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name in self.specs and name not in _RARE]

    def rare_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name in _RARE]

    def uses_rare_fields(self) -> bool:
        return any(field.value() for field in self.rare_fields())


class WordsField(forms.CharField):
    """A list, typed with commas between its words."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list | tuple) else value

    def clean(self, value: Any) -> list[str]:
        return [word.strip() for word in super().clean(value).split(",") if word.strip()]


@cache
def _specs_of(kind: type) -> tuple[inspect.Field, ...]:
    described = inspect.type_info(kind)
    assert isinstance(described, inspect.StructType)
    return described.fields


def _fields_for(spec: inspect.Field, value: Any) -> Iterator[tuple[str, forms.Field]]:
    label, hint = FIELD_WORDS[spec.name]
    if isinstance(spec.type, inspect.DictType):
        for stat in STATS:
            number = _number(spec.type.value_type, required=False, initial=(value or {}).get(stat))
            number.widget.attrs["aria-label"] = f"{stat.capitalize()}: {label.lower()}"
            yield f"{spec.name}_{stat}", number
    else:
        yield spec.name, _field(spec, label=label, help_text=hint, required=spec.required, initial=value)


def _field(spec: inspect.Field, **options: Any) -> forms.Field:
    types = spec.type.types if isinstance(spec.type, inspect.UnionType) else (spec.type,)
    first, *others = [each for each in types if not isinstance(each, inspect.NoneType)]
    if words := next((each for each in types if isinstance(each, inspect.LiteralType)), None):
        named = CHOICE_WORDS.get(spec.name, {})
        choices = {value: label for value, label in named.items() if value in words.values}
        choices |= {value: str(value).capitalize() for value in words.values if value not in named}
        if others:  # Or a number of turns.
            counts = {*range(1, 11), *([options["initial"]] if isinstance(options["initial"], int) else [])}
            choices |= {count: plural(count, "turn") for count in sorted(counts)}
        optional = len(types) > 1 + len(others)
        options["required"] = not optional
        return forms.TypedChoiceField(
            choices=[*([("", "Not set")] if optional else []), *choices.items()],
            coerce={str(value): value for value in choices}.__getitem__,
            empty_value=None,
            **options,
        )
    if isinstance(first, inspect.BoolType):
        return forms.BooleanField(**options)
    if isinstance(first, inspect.StrType):
        return forms.CharField(max_length=first.max_length, **options)
    if isinstance(first, inspect.VarTupleType):
        return WordsField(max_length=300, **options)
    return _number(first, **options)


def _number(described: inspect.Type, **options: Any) -> forms.Field:
    if isinstance(described, inspect.FloatType):
        return forms.FloatField(min_value=described.ge, max_value=described.le, **options)
    assert isinstance(described, inspect.IntType), f"No form field is known for {described}"
    return forms.IntegerField(min_value=described.ge, max_value=described.le, **options)
