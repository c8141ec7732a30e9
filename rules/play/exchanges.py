"""Every legal exchange. Each further fighter makes 3 or 4 times as many, so one is only made when asked for."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from rules.cards import effects as fx
from rules.play import commands as cmd
from rules.play import roles
from rules.play.blows import possible_victims, strikes
from rules.play.sheets import Sheets

Role = fx.Activity | None  # With none, a fighter stands by.
Parts = tuple[fx.Activity, ...]  # The roles that one fighter may take.
_FIGHTING = ("attack", "charm")


class Casting(Struct, frozen=True, cache_hash=True):
    """The fighters who are still to be given a role, and what is left for them."""

    able: tuple[Parts, ...]
    least: int  # How many more have to attack or charm.
    most: int
    protectors: int
    apart: tuple[tuple[int, int], ...]  # Pairs who cannot both attack or charm, counted back from the last, who is -1.


@lru_cache(maxsize=4096)
def _next_roles(casting: Casting) -> tuple[tuple[Role, Casting], ...]:
    """Lists the roles that the first fighter may take, each with what that leaves for the others."""
    may, rest = casting.able[0], casting.able[1:]
    left = replace(casting, able=rest, most=min(casting.most, len(rest)))
    found: list[tuple[Role, Casting]] = [(None, left)]
    if casting.most:
        shunned = {other for one, other in casting.apart if one == -len(casting.able)}
        able = tuple(_but(its, *_FIGHTING) if n in shunned else its for n, its in enumerate(rest, -len(rest)))
        fewer = replace(left, able=able, least=max(casting.least - 1, 0), most=min(casting.most - 1, len(rest)))
        found += [(role, fewer) for role in may if role in _FIGHTING]
    if casting.protectors and "protect" in may:
        found.append(("protect", replace(left, protectors=casting.protectors - 1)))
    return tuple(found)


def _but(may: Parts, *barred: str) -> Parts:
    return tuple(role for role in may if role not in barred)


@lru_cache(maxsize=4096)
def _shares(casting: Casting) -> tuple[tuple[Role, Casting, int], ...]:
    """The same, each with the number of exchanges that begin so."""
    return tuple((role, rest, _count(rest)) for role, rest in _next_roles(casting))


@lru_cache(maxsize=4096)
def _count(casting: Casting) -> int:
    return sum(count for _, _, count in _shares(casting)) if casting.able else int(not casting.least)


class Exchanges(Struct, frozen=True):
    """Those against one target, with one victim."""

    target: str
    victim: str | None
    fighters: tuple[str, ...]
    casting: Casting

    @property
    def size(self) -> int:
        return _count(self.casting)

    def nth(self, number: int) -> cmd.Scramble:
        casting, cast = self.casting, []
        while casting.able:
            for role, rest, count in _shares(casting):
                if number < count:
                    cast.append(role)
                    casting = rest
                    break
                number -= count
            else:
                raise IndexError(number)
        return self._command(cast)

    def each(self) -> Iterator[cmd.Scramble]:
        """Gives them in the order of `nth`, without counting them."""
        stack: list[tuple[list[Role], Casting]] = [([], self.casting)]
        while stack:
            cast, casting = stack.pop()
            if casting.able:
                stack += [([*cast, role], rest) for role, rest in reversed(_next_roles(casting))]
            elif not casting.least:
                yield self._command(cast)

    def _command(self, cast: list[Role]) -> cmd.Scramble:
        named: dict[Role, tuple[str, ...]] = {None: (), "attack": (), "charm": (), "protect": ()}
        for name, role in zip(self.fighters, cast, strict=True):
            named[role] += (name,)
        _, attack, charm, protect = named.values()
        return cmd.Scramble(against=self.target, victim=self.victim, attack=attack, charm=charm, protect=protect)


def exchanges(sheets: Sheets, player: str) -> Iterator[Exchanges]:
    for target in roles.targets(sheets, player):
        enemy = sheets[target.id]
        if roles.waits_to_befall(enemy):
            yield Exchanges(target.id, None, (), Casting((), 0, 0, 0, ()))
            continue
        able = roles.abilities(sheets, target, player)
        names, parts = tuple(able), tuple(able.values())
        pairs = roles.kept_apart(sheets, names)
        apart = tuple((names.index(a) - len(names), names.index(b) - len(names)) for a, b in pairs) if pairs else ()
        least, most = int(target.zone == "party"), min(roles.most_fighters(enemy), len(able))
        casting = Casting(parts, least, most, roles.MAX_PROTECTORS, apart)
        if not (victims := possible_victims(sheets, target, player) if strikes(enemy) else []):
            yield Exchanges(target.id, None, names, casting)
        for victim in victims:
            if sheets.game.options.protect:
                willing = {name for name in names if name != victim.piece.id and sheets[name].will_protect(victim)}
                guards = tuple(may if name in willing else _but(may, "protect") for name, may in able.items())
                casting = replace(casting, able=guards)
            yield Exchanges(target.id, victim.piece.id, names, casting)
