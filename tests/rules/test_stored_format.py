"""What games store is pinned in stored_format.json, defaults included: a field that is left out means its default.

A new field with a default, a new event or a new word may be added. To pin it, run this file as a module. Anything else
changes what stored games mean, and needs a new FORMAT with an upgrade in rules/state/upgrades.py.
"""

import json
from pathlib import Path

import msgspec
import pytest
from msgspec import inspect

from rules.play.game_file import GameFile
from rules.state.events import Event
from rules.state.game import FORMAT, Game

PINNED = Path(__file__).with_name("stored_format.json")


def schema():
    """Each stored class, with the set of types that each field takes, and its default."""
    found = {}

    def names(kind):
        match kind:
            case inspect.StructType():
                name = f"{kind.cls.__module__.rpartition('.')[2]}.{kind.tag or kind.cls.__name__}"
                if name not in found:
                    found[name] = {}
                    found[name] = {each.encode_name: [names(each.type), default(each)] for each in kind.fields}
                return [name]
            case inspect.UnionType():
                return sorted(name for each in kind.types for name in names(each))
            case inspect.LiteralType():
                return sorted(map(repr, kind.values))
            case inspect.EnumType():
                return sorted(repr(member.value) for member in kind.cls)
            case inspect.VarTupleType():
                return [f"[{name}]" for name in names(kind.item_type)]
            case inspect.DictType():
                return [f"{{{name}}}" for name in names(kind.value_type)]
        return [type(kind).__name__.removesuffix("Type").lower()]

    for root in (Event, Game, GameFile):
        names(inspect.type_info(root))
    # The kinds of effect and of command are classes of their own above, so the long unions need not be spelt out.
    return {name: {key: [kinds if len(kinds) < 20 else ["many"], value] for key, (kinds, value) in fields.items()}
            for name, fields in sorted(found.items())}  # fmt: skip


def default(field):
    if field.required:
        return "required"
    value = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
    return msgspec.json.encode(value).decode()


def breaks(pinned, now):
    for name, fields in pinned.items():
        for key, (kinds, value) in fields.items():
            new_kinds, new_value = now.get(name, {}).get(key, [[], "gone"])
            if new_value != value or not (set(kinds) <= set(new_kinds) or new_kinds == ["many"]):
                yield f"{name}.{key}"
        yield from (
            f"{name}.{key}" for key, new in now.get(name, {}).items() if key not in fields and new[1] == "required"
        )
        yield from [name] * (name not in now)


def test_nothing_that_was_stored_has_changed_its_meaning():
    pinned = json.loads(PINNED.read_text(encoding="utf-8"))
    assert pinned.pop("format") == FORMAT
    assert list(breaks(pinned, schema())) == []


def test_all_that_is_stored_is_pinned():
    assert json.loads(PINNED.read_text(encoding="utf-8")) == {"format": FORMAT} | schema()


@pytest.mark.slow
def test_a_changed_default_is_a_break():
    changed = schema()
    changed["game.Options"]["bonk"][1] = "true"
    assert list(breaks(schema(), changed)) == ["game.Options.bonk"]


if __name__ == "__main__":
    lines = (f" {json.dumps(name)}: {json.dumps(fields)}" for name, fields in ({"format": FORMAT} | schema()).items())
    PINNED.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
