"""The form field for each sort of key that the rules' types have."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from django import forms
from msgspec import inspect

from collection.catalogue.effect_words import CHOICE_WORDS, DETAIL_WORDS, FIELD_WORDS
from rules.cards.conditions import MEASURES
from rules.cards.pinning import CONDITION_KEYS
from rules.cards.skills import SKILLS
from rules.cards.stats import STATS
from rules.words import plural

DETAILED = "..."  # The choice which says that the fields below it spell the value out.
_STAT_NAMES = [stat.capitalize() for stat in STATS]
_AMOUNTS = {
    "per": ["Character", *STATS, *(f"total {stat}" for stat in _STAT_NAMES), *SKILLS],
    "measure": ["cards", *STATS, *(f"base {stat}" for stat in STATS), *MEASURES, *SKILLS],
}


class WordsField(forms.CharField):
    """A list, typed with commas between its words."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list | tuple) else value

    def clean(self, value: Any) -> list[Any]:
        return [word.strip() for word in super().clean(value).split(",") if word.strip()]


class PairField(WordsField):
    def clean(self, value: Any) -> list[int]:
        numbers = [forms.IntegerField(min_value=-99, max_value=99).clean(word) for word in super().clean(value)]
        if len(numbers) not in (0, 2):
            raise forms.ValidationError("Write two numbers with a comma between them.")
        return numbers


@cache
def specs_of(kind: type) -> dict[str, inspect.Field]:
    described = inspect.type_info(kind)
    assert isinstance(described, inspect.StructType)
    return {spec.name: spec for spec in described.fields}


def words_for(kind: type, key: str) -> tuple[str, str]:
    """Gives a key's label and hint."""
    return FIELD_WORDS.get(f"{kind.__name__}.{key}") or FIELD_WORDS[key]


def struct_in(spec: inspect.Field) -> type | None:
    """Gives the type with which this key can be spelt out, such as Select for `who`."""
    structs = (each.cls for each in _types(spec.type) if isinstance(each, inspect.StructType))
    return None if spec.name in CONDITION_KEYS else next(structs, None)


def field_for(kind: type, spec: inspect.Field, value: Any, skills: Iterable[str] = ()) -> forms.Field:
    """For a key that has a number for each stat, this is the field of one stat. `skills` are the home-made ones."""
    label, hint = words_for(kind, spec.name)
    options = {"label": label, "help_text": hint, "required": spec.required, "initial": value}
    first = _types(spec.type)[0]
    if choices := _choices(kind, spec, value, skills):
        known = {str(value): value for value in choices}
        if isinstance(first, inspect.VarTupleType):
            return forms.MultipleChoiceField(choices=choices.items(), widget=forms.CheckboxSelectMultiple, **options)
        blank = [("", "Not set")] if spec.default in (None, "") else []
        return forms.TypedChoiceField(choices=[*blank, *choices.items()], coerce=known.get, empty_value=None, **options)
    match first:
        case inspect.BoolType():
            return forms.BooleanField(**options)
        case inspect.StrType():
            return forms.CharField(max_length=first.max_length, **options)
        case inspect.VarTupleType():
            return WordsField(max_length=300, **options)
        case inspect.TupleType():
            return PairField(max_length=20, **options)
    number = first.value_type if isinstance(first, inspect.DictType) else first
    if isinstance(number, inspect.FloatType):
        return forms.FloatField(min_value=number.ge, max_value=number.le, **options)
    assert isinstance(number, inspect.IntType), f"No form field is known for {number}"
    return forms.IntegerField(min_value=number.ge, max_value=number.le, **options)


def _types(described: inspect.Type) -> list[inspect.Type]:
    types = described.types if isinstance(described, inspect.UnionType) else (described,)
    return [each for each in types if not isinstance(each, inspect.NoneType)]


def _choices(kind: type, spec: inspect.Field, value: Any, skills: Iterable[str]) -> dict[Any, str]:
    values: list[Any] = []
    if spec.name in _AMOUNTS:
        values = [*_AMOUNTS[spec.name], *skills, *[value] * (value not in (None, "", DETAILED))]
    for each in _types(spec.type.item_type if isinstance(spec.type, inspect.VarTupleType) else spec.type):
        if isinstance(each, inspect.LiteralType):
            values += each.values
        elif isinstance(each, inspect.EnumType):
            values += [member.value for member in each.cls]
    is_who = "their_party" in values
    named = CHOICE_WORDS.get("who" if is_who else f"{kind.__name__}.{spec.name}") or CHOICE_WORDS.get(spec.name, {})
    choices = {each: label for each, label in named.items() if each in values}
    choices |= {each: str(each)[0].upper() + str(each)[1:].replace("_", " ") for each in values if each not in named}
    if spec.name == "lasts":
        counts = {*range(1, 11), *([value] if isinstance(value, int) else [])}
        choices |= {count: plural(count, "turn") for count in sorted(counts)}
    if inner := struct_in(spec):
        choices[DETAILED] = DETAIL_WORDS[inner.__name__]
    return choices
