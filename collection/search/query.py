"""Parses the search box's language into a tree. What the terms mean is in `matching`."""

import re
from dataclasses import dataclass

from collection.refusals import Invalid

MAX_LENGTH = 1000
MAX_DEPTH = 20

NUMBER_FIELDS = {
    **dict.fromkeys(("atk", "att", "attack"), "attack"),
    **dict.fromkeys(("def", "defense", "defence"), "defense"),
    **dict.fromkeys(("mov", "move", "movement"), "movement"),
    "charm": "charm",
    "energy": "energy",
    **dict.fromkeys(("own", "owned"), "own"),
}
WORD_FIELDS = {
    **dict.fromkeys(("t", "type"), "type"),
    **dict.fromkeys(("set", "s", "e"), "set"),
    **dict.fromkeys(("r", "rarity"), "rarity"),
    **dict.fromkeys(("cat", "category"), "category"),
    **dict.fromkeys(("o", "text"), "text"),
    **{name: name for name in ("name", "series", "skill", "needs", "gender", "in", "tag", "is", "id")},
}

_QUOTES = '"“”„'  # Phones curl quotation marks as they are typed.
_OPERATOR = r"<=|>=|!=|[:=<>≤≥]"
_COMPARISON = re.compile(rf"({'|'.join(NUMBER_FIELDS)})\s*({_OPERATOR})\s*", re.IGNORECASE | re.ASCII)
_FIELD = re.compile(rf"([A-Za-z]+)({_OPERATOR})")
_WORD = re.compile(rf"[^\s(){_QUOTES}]*")
_QUOTED = re.compile(rf"[{_QUOTES}]([^{_QUOTES}]*)[{_QUOTES}]")
_KEYWORD = re.compile(rf"(or|and)(?=[\s(){_QUOTES}]|$)", re.IGNORECASE)


class QueryError(Invalid):
    """A query that cannot be read. `start` and `end` mark the fault within `query`."""

    def __init__(self, problem: str, query: str, start: int, end: int) -> None:
        super().__init__(f"At character {start + 1} of the search: {problem}")
        self.problem, self.query, self.start, self.end = problem, query, start, max(end, start + 1)

    def body(self) -> dict[str, object]:
        return {"detail": str(self), "start": self.start, "end": self.end}

    @property
    def pieces(self) -> tuple[str, str, str]:
        """The query around the fault: what comes before, the fault, and what follows."""
        text, start, end = self.query, self.start, min(self.end, self.start + 60)
        return text[max(0, start - 60) : start], text[start:end], text[end : end + 60]

    @property
    def pointer(self) -> str:
        """The query with carets under the fault, for a terminal."""
        before, fault, after = self.pieces
        return f"{before}{fault}{after}\n{' ' * len(before)}{'^' * max(1, len(fault))}"


@dataclass(frozen=True, slots=True)
class Term:
    """One condition. A bare word has the field "name"; `!word` has it with the operator "!"."""

    field: str
    operator: str
    value: str
    start: int = 0
    end: int = 0


@dataclass(frozen=True, slots=True)
class Not:
    part: "Node"


@dataclass(frozen=True, slots=True)
class All:
    parts: tuple["Node", ...]


@dataclass(frozen=True, slots=True)
class AnyOf:
    parts: tuple["Node", ...]


Node = Term | Not | All | AnyOf


def printable(text: str) -> str:
    """The text with a space for each character that could not be stored or shown, so that positions hold."""
    return text if text.isprintable() else "".join(char if char.isprintable() else " " for char in text)


def parse(query: str) -> Node:
    """Words side by side must all match, and bind tighter than `or`. An empty query matches everything."""
    text = printable(query[: MAX_LENGTH + 1])
    if len(text) > MAX_LENGTH:
        raise QueryError(f"A search can have at most {MAX_LENGTH:,} characters.", text, MAX_LENGTH, len(text))
    return _Parser(text).whole()


def wanted_terms(node: Node, wanted: bool = True) -> list[Term]:
    """The terms that a query asks for, as opposed to those it rules out."""
    match node:
        case Term():
            return [node] if wanted else []
        case Not(part):
            return wanted_terms(part, not wanted)
        case All(parts) | AnyOf(parts):
            return [term for part in parts for term in wanted_terms(part, wanted)]


class _Parser:
    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def whole(self) -> Node:
        if not self.peek():
            return All(())
        if _KEYWORD.fullmatch(word := self.text.strip()):
            return Term("name", ":", word)  # Somebody has begun to type "Orbit" or "Android".
        node = self.alternatives(0)
        if self.peek():
            raise self.error("This bracket was never opened.", self.at)
        return node

    def alternatives(self, depth: int) -> Node:
        parts = [self.sequence(depth)]
        while self.keyword() == "or":
            self.skip_keyword("or")
            parts.append(self.sequence(depth))
        return parts[0] if len(parts) == 1 else AnyOf(tuple(parts))

    def sequence(self, depth: int) -> Node:
        parts = [self.part(depth)]
        while self.peek() not in ("", ")") and self.keyword() != "or":
            if self.keyword() == "and" and self.text[self.at + 3 :].strip():
                self.skip_keyword("and")
            parts.append(self.part(depth))
        return parts[0] if len(parts) == 1 else All(tuple(parts))

    def part(self, depth: int) -> Node:
        char, start = self.peek(), self.at
        if char in ("(", "-") and depth >= MAX_DEPTH:
            raise self.error(f"Brackets and minus signs can be nested at most {MAX_DEPTH} deep.", start)
        if self.keyword() == "or":
            raise self.error("“or” needs something on each side.", start, start + 2)
        if char == ")":
            raise self.error("This bracket was never opened.", start)
        if char == "(":
            return self.bracket(depth)
        if char == "-":
            if self.text[start + 1 :].lstrip()[:1] in ("", ")"):
                raise self.error("A minus sign needs something after it to leave out.", start)
            if self.text[start + 1] != " ":
                self.at += 1
                return Not(self.part(depth + 1))
        return self.term()

    def bracket(self, depth: int) -> Node:
        start = self.at
        self.at += 1
        if self.peek() == ")":
            raise self.error("There is nothing in these brackets.", start, self.at + 1)
        node = self.alternatives(depth + 1) if self.peek() else None
        if node is None or self.peek() != ")":
            raise self.error("This bracket is never closed.", start)
        self.at += 1
        return node

    def term(self) -> Term:
        start = self.at
        if found := _COMPARISON.match(self.text, start):
            return self.comparison(found)
        found = _FIELD.match(self.text, start)
        if found and (field := WORD_FIELDS.get(found[1].lower())):
            if found[2] not in (":", "="):
                raise self.error(f"“{found[1]}” takes a colon, not “{found[2]}”.", *found.span(2))
            self.at = found.end()
            if not (value := self.value()).strip():
                raise self.error(f"“{found[0]}” needs a word right after it.", start, self.at)
            return Term(field, ":", value, start, self.at)
        if found and self.text[found.end() : found.end() + 1].strip():
            known = "t: set: r: series: skill: cat: o: in: atk def mov charm energy own"
            raise self.error(f"There is no filter called “{found[1]}”. Try one of: {known}.", *found.span(1))
        exact = self.text.startswith("!", start) and bool(self.text[start + 1 : start + 2].strip(" !()"))
        self.at += exact
        return Term("name", "!" if exact else ":", self.value(), start, self.at)

    def comparison(self, found: re.Match[str]) -> Term:
        self.at = found.end()
        value = self.value()
        value = NUMBER_FIELDS.get(value.lower(), value)
        if value not in NUMBER_FIELDS and not re.fullmatch(r"[+-]?[0-9]{1,9}", value):
            problem = f"“{found[0].strip()}” needs a whole number of up to nine digits after it."
            raise self.error(problem, found.end() if value else found.start(), self.at)
        operator = {":": "=", "≤": "<=", "≥": ">="}.get(found[2], found[2])
        return Term(NUMBER_FIELDS[found[1].lower()], operator, value, found.start(), self.at)

    def value(self) -> str:
        quoted = self.text.startswith(tuple(_QUOTES), self.at)
        found = (_QUOTED if quoted else _WORD).match(self.text, self.at)
        if not found:
            raise self.error("This quotation mark is never closed.", self.at)
        self.at = found.end()
        return found[int(quoted)]

    def keyword(self) -> str:
        self.peek()
        found = _KEYWORD.match(self.text, self.at)
        return found[1].lower() if found else ""

    def skip_keyword(self, word: str) -> None:
        start = self.at
        self.at += len(word)
        if self.peek() in ("", ")"):
            raise self.error(f"“{word}” needs something on each side.", start, start + len(word))

    def peek(self) -> str:
        """Skip spaces, and return the next character: empty at the end."""
        while self.text.startswith(" ", self.at):
            self.at += 1
        return self.text[self.at : self.at + 1]

    def error(self, problem: str, start: int, end: int = 0) -> QueryError:
        return QueryError(problem, self.text, start, end)
