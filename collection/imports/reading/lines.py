"""One typed card, such as `3 Name`, `3x Name` or `Name x3`."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain

from .headers import field_of
from .matching import Clues, Matcher
from .outcomes import MAX_LINE, Details, Outcome, Status, shown
from .values import CONDITIONS, NUMBER_WORDS, BadValue, read_quantity
from .words import fold, is_total

# A spreadsheet's error value, such as #N/A, stands where a card was meant to be.
COMMENT = re.compile(r"(#(?!N/A|(?:REF|VALUE|NUM|NULL|DIV/0|SPILL|ERROR)!|NAME\?)|//|;|%|--|/\*|<!--|```|~~~)")
BULLET = re.compile(
    r"(?:[*+•◦▪▫■●○‣⁃·∙>→✓✔☑☒✅\ufe0f\uf0b7\uf0a7]+ ?|[-–—o] |[-–—](?=\D)|[\[(_]+[xX✓✔][\])_]+ ?|[xX] (?!\d+ )|SB: ?)+"
)
EMPTY_BOX = r"\[[ _]*\]|\([ _]*\)|[☐□▢◻⬜❏❑❌✗✘]"
UNTICKED = re.compile(rf"^(?:\d+[.)]? )?(?:{EMPTY_BOX}|_+ |_+[^_]+$|~~.+~~$)|(?:{EMPTY_BOX}| _+)\ufe0f?$")
ORDINAL = re.compile(r"(\d{1,6})(?:\) ?|\. |\.(?=[^\d\s]))")
NUMBER = r"[-−]?\d+(?:[.,]\d+)*"
COPIES = r"(?:cop(?:y|ies)|pcs?\.?|cards?)"
BEFORE = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(?P<n>{NUMBER}) ?[x×*] ?(?P<name>.+)",
        rf"[x×]? ?(?P<n>{NUMBER})(?: {COPIES})?(?: of)?(?: ?[:,;|=] ?| [-–—] | )(?P<name>.+)",
        rf"[(\[][x×]?(?P<n>{NUMBER})[x×]?[)\]] ?(?P<name>.+)",
        rf"(?P<n>{'|'.join(NUMBER_WORDS)})(?: x| {COPIES})?(?: of)? (?P<name>.+)",
    )
]
AFTER = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(?P<name>.+?) ?[x×*] ?(?P<n>{NUMBER})",
        rf"(?P<name>.+?) ?[(\[](?:[x×] ?|qty:? ?)?(?P<n>{NUMBER}) ?(?:[x×]|{COPIES})?[)\]]",
        rf"(?P<name>.+?)(?: ?[:,;|=] ?| [-–—] | ?\.{{2,}} ?| )(?:qty:? ?)?(?P<n>{NUMBER}) ?(?:[x×]|{COPIES})?[.,;]?",
    )
]
QUALIFIER = re.compile(r"(?P<rest>.+?) ?(?:[(\[{](?P<inside>[^()\[\]{}]+)[)\]}]|(?P<number>#\d+)|\*(?P<foil>F)\*)")
# As Moxfield writes "1 Name (SET) 33 *F*", and older deck programs "1 [SET] Name".
SET_AND_NUMBER = re.compile(r"^(\d+x? .+ \([\w ]+\)) (\d{1,4})(?= \*F\*$|$)")
SET_FIRST = re.compile(r"^(\d+x?) \[([^\]]+)\] (.+)")
TAIL = re.compile(r"(?P<rest>.+)(?: ?[,;|] ?| [-–—] )(?P<inside>[^,;|]+)")
LAST_WORDS = [re.compile(rf"(?P<rest>.+) (?P<inside>{words})") for words in (r"\S+ \S+", r"\S{2,}")]
REMARK = re.compile(r"(?P<rest>.+?)(?: ?#(?!\d)| ?// ?| -- )(?P<remark>.*)")
SECTIONS = re.compile(
    "(main|side|starting|major|minor)?(deck|board|sideboard|character|haven|item|location|disaster|combat|equipment"
    r"|enhancement|power|flash|global|effect|card|common|uncommon|rare|promo)(effect|card)?s?\d*(cards)?"
    r"|(main|side|extra|other|misc)\d*"
)
FINISHES = frozenset(["foil", "signed", "misprint", "promo"])
ROMAN = {"2": "II", "3": "III", "4": "IV"}
# What deck sites and paper checklists put around a card. It is taken off only if the line names none as it stands.
TRIMMINGS = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"^_+(\d+)_+ ?", r"\1 "),
        (r"( ?\^[^^]*\^| <[^<>]*>| [\[(][xX✓][\])]| ?[^\w\s)\]*.!?'\"^<>]){1,12}$", ""),
        (r"[\[(]([\w ]+?) ?[:#/-] ?(\d{1,4})[\])]", r"(\1) #\2"),
        (r"^(\d+ ?x? .+) \((\d{1,4})\)", r"\1 #\2"),
        (r"^(\d+x? .+ \([\w ]+\)) (\d{1,4})\b", r"\1 #\2"),
        (r"^(\d+x? .+ #\d+(?: \*F\*)?) \[[^\]]*\]$", r"\1"),
    )
]
# A line that lists several cards can be this long.
LONGEST_RUN = MAX_LINE * 100


def tidy_line(raw: str) -> str:
    line = raw.strip()[: LONGEST_RUN * 2]
    if not line.isascii():
        line = "".join(letter for letter in line if unicodedata.category(letter) != "Cf")
        line = re.sub("[\uff01-\uff5e]+", lambda wide: unicodedata.normalize("NFKC", wide[0]), line)
    line = " ".join(line.split())
    if not COMMENT.match(line) or not line.strip(",; "):
        line = line.rstrip(",; ")  # Left by a spreadsheet that the list went through.
    if len(line) > 1 and line[0] == line[-1] == '"' and '"' not in line[1:-1].replace('""', ""):
        return line[1:-1].replace('""', '"').strip()
    return line


def read_line(line: str, matcher: Matcher) -> Outcome:
    """What one tidy line means. Names can hold numbers, so the line is first looked up as it stands."""
    if COMMENT.match(line) or not any(map(str.isalnum, line)):
        return Outcome(0, "", Status.SKIPPED, "A comment.")
    if bullet := BULLET.match(line):
        line = line[bullet.end() :]
    if len(line) <= MAX_LINE and UNTICKED.search(line):
        return Outcome(0, "", Status.SKIPPED, "Not ticked.")
    if line.endswith(":") and not any(map(str.isdigit, line)):
        return Outcome(0, "", Status.SKIPPED, "A heading.")
    if ordinal := ORDINAL.match(line):
        rest = _read_card(line[ordinal.end() :][:MAX_LINE], matcher)
        return without_quantity(rest, "The number could be a quantity or a line number. Write “3 Name”.")
    if len(line) <= MAX_LINE:
        line = SET_FIRST.sub(r"\1 \3 [\2]", SET_AND_NUMBER.sub(r"\1 #\2", line))
    remark = REMARK.fullmatch(line[:MAX_LINE])
    # "Dodge // Parry" names halves of two cards, and is not Dodge with a remark.
    remarked = [remark["rest"]] if remark and not ("//" in line and matcher.named(remark["remark"])) else []
    for text in chain([line, *remarked], _trimmed(line)):
        if len(text) <= MAX_LINE and (outcome := _read_card(text, matcher)):
            return outcome
    if len(line) > MAX_LINE:
        return Outcome(0, "", Status.INVALID, f"A line can be at most {MAX_LINE} characters long.")
    return _no_card(line, matcher)


def without_quantity(counted: Outcome | None, why: str) -> Outcome:
    """An invalid row that needs only a quantity to become `counted`."""
    usable = counted if counted and counted.status not in (Status.INVALID, Status.SKIPPED) else None
    return Outcome(0, "", Status.INVALID, why, counted=usable)


def _trimmed(line: str) -> Iterator[str]:
    plain = line[:MAX_LINE]
    for pattern, replacement in TRIMMINGS:
        plain = pattern.sub(replacement, plain)
    if plain != line and len(line) <= MAX_LINE:
        yield plain


def _read_card(line: str, matcher: Matcher) -> Outcome | None:
    for text, said in peeled(line, matcher):
        if matcher.named(text):
            return _outcome("1", text, said, matcher)
        readings = {
            (found["n"], tuple(card.id for card in cards)): (found["n"], name, said | more)
            for found in filter(None, (pattern.fullmatch(text) for pattern in BEFORE + AFTER))
            for name, more in peeled(found["name"], matcher)
            if (cards := matcher.named(name))
        }
        if len(readings) > 1:
            options = " or ".join(f"{number} × {name}" for number, name, _ in readings.values())
            return Outcome(0, "", Status.INVALID, f"This could be {shown(options)}. Write it as “2x Name”.")
        for number, name, clues in readings.values():
            if text == f"{name} {number}" and (sequel := matcher.named(f"{name} {ROMAN.get(number, number)}")):
                message = f"This could be {number} × {name} or {sequel[0].name}. Write it as “2x Name”."
                return Outcome(0, "", Status.INVALID, message)
            return _outcome(number, name, clues, matcher)
    return None


def peeled(text: str, matcher: Matcher) -> Iterator[tuple[str, dict[str, str]]]:
    """The text, then ever less of it, with the set, rarity, id or condition that its end gave."""
    said: dict[str, str] = {}
    for _ in range(6):
        yield text, said
        if matcher.named(text):
            return
        for found in filter(None, (pattern.fullmatch(text) for pattern in (QUALIFIER, TAIL, *LAST_WORDS))):
            groups = found.groupdict()
            parts = re.split(" ?[,;/] ?", "foil" if groups.get("foil") else groups["inside"] or groups["number"])
            card = None if found.re is QUALIFIER else matcher.with_id(parts[0])
            if card and (matcher.with_id(found["rest"]) or fold(card.id) == fold(card.name)):
                continue  # The next card of the line.
            if all(kinds := [_kind(part.strip(), matcher) for part in parts]):
                text, said = found["rest"], said | dict(zip(kinds, parts, strict=True))
                break
        else:
            return


def _kind(part: str, matcher: Matcher) -> str:
    word = fold(part)
    if not word or matcher.kind_of_clue(part):
        return word and matcher.kind_of_clue(part)
    return "condition" if CONDITIONS.get(word) and len(word) > 1 else "tags" if word in FINISHES else ""


def _outcome(number: str, name: str, said: dict[str, str], matcher: Matcher) -> Outcome:
    try:
        quantity = read_quantity(number)
    except BadValue as error:
        return without_quantity(_outcome("1", name, said, matcher), str(error))
    if not quantity:
        return Outcome(0, "", Status.SKIPPED, "No copies.")
    match = matcher.match(Clues(name, **{kind: text for kind, text in said.items() if kind in Clues._fields}))
    details = Details(condition=CONDITIONS[fold(said.get("condition", ""))], tags=fold(said.get("tags", "")))
    if match.status == Status.MATCHED:
        return Outcome(0, "", match.status, match.message, match.cards[0], quantity, details=details)
    return Outcome(0, "", match.status, match.message, None, quantity, shown(name), match.cards, details)


def _no_card(line: str, matcher: Matcher) -> Outcome:
    if is_total(line) or re.fullmatch(r"\d+ (cards|copies)( in)?( total| all)?\.?", line, re.I):
        return Outcome(0, "", Status.SKIPPED, "A total.")
    if is_heading(line, matcher):
        return Outcome(0, "", Status.SKIPPED, "A heading.")
    counted = next(filter(None, (pattern.fullmatch(line) for pattern in BEFORE + AFTER[:2])), None)
    return _outcome(counted["n"], counted["name"], {}, matcher) if counted else _outcome("1", line, {}, matcher)


def is_heading(line: str, matcher: Matcher) -> bool:
    if line.endswith(":") or re.fullmatch(r"\[[^\]]+\]|={2,}.*|sep=.?", line):
        return not line[0].isdigit()
    uncounted = re.sub(r" ?[(\[]\d+[^)\]]*[)\]]$", "", line)
    if SECTIONS.fullmatch(fold(uncounted)) or matcher.kind_of_clue(uncounted) in ("set", "type"):
        return True
    return bool(field_of(line)) or all(field_of(word) for word in re.split("[ ,;|]+", line) if word)
