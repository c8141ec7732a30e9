"""The reference as Markdown. Run as a module, it prints docs/rules.md."""

import textwrap

from companion.rulebook.book import RULE_ID, Book, Rule, book

NOTE = "<!-- Made from companion/rulebook/rulebook.toml by `python -m companion.rulebook.manual > docs/rules.md`. -->"
ON_THE_SITE = (
    "The site shows this text at `/rules/`, with no sign-in, and `/rules/#D1` goes to one rule. "
    "Scripts get it from `GET /api/v1/rules/` and `GET /api/v1/rules/D1/`. A refusal's `refused` is one of these ids. "
    "On the page and in the API, `?q=bonk` searches the rules and the glossary."
)


def as_markdown(text: Book) -> str:
    presets = [
        f"| {preset.title} | {', '.join(f'`{each.name}`' for each in preset.options) or 'none'} | {preset.text} |"
        for preset in text.ways_to_play
    ]
    blocks = [
        "# Rules and rulings",
        NOTE,
        *map(_wrapped, (text.credit, text.aim, f"{text.rulings} {text.options}", text.overruling)),
        textwrap.fill(ON_THE_SITE, 120),
        "\n".join(["| Preset | Options | |", "|---|---|---|", *presets]),
    ]
    for chapter in text.chapters:
        blocks += [f"## {chapter.title}", *(block for rule in chapter.rules for block in _rule(rule))]
    entries = (_wrapped(f"- **{word}.** {meaning}", indent="  ") for word, meaning in text.glossary.items())
    return "\n\n".join([*blocks, "## Glossary", "\n".join(entries)])


def _rule(rule: Rule) -> list[str]:
    notes = [f"**Ruling.** {ruling}" for ruling in rule.rulings]
    notes += [f"**Option** `{option.name}`. {option.text}" for option in rule.options]
    listed = ["\n".join(_wrapped(f"- {note}", indent="  ") for note in notes)] if notes else []
    return [f'### <a id="{rule.id}"></a>{rule.id}. {rule.title}', _wrapped(rule.text), *listed]


def _wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(RULE_ID.sub(r"[\g<0>](#\g<0>)", text), 120, subsequent_indent=indent, break_on_hyphens=False)


if __name__ == "__main__":
    print(as_markdown(book()))
