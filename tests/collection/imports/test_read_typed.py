from tests.support.lists import counts

LINES = {
    ("plum", 3): [
        *("3 Paper Plum", "3x Paper Plum", "3 X paper plum", "Paper Plum x3", "Paper Plum ×3", "Paper Plum (3)"),
        *("Paper Plum: 3", "Paper Plum - 3", "3\tPaper Plum", "- 3 Paper Plum", "• Paper Plum x3", "three Paper Plum"),
        *("3 Paper Plum # from Ben", "3 Paper Plum // spare", "３ Paper Plum", "3 [S0] Paper Plum", "SB: 3 Paper Plum"),
    ],
    ("plums", 1): ["2 Paper Plums", "- 2 Paper Plums", "1 2 Paper Plums"],
    ("plums", 2): ["2 x 2 Paper Plums", "2 2 Paper Plums", "2 Paper Plums x2"],
    ("card040", 1): ["Turbo 3000"],
    ("card040", 2): ["Turbo 3000 x2", "2 Turbo 3000"],
    ("card041", 2): ["2 Drone, Type 1", "Drone Type 1 x2"],
    ("card042", 1): ["Mika’s Helmet", "mikas helmet", "Mikaâ€™s Helmet", "Mika&apos;s Helmet"],
    ("mika", 1): ["Mika Soma", "MIKA SŌMA"],
    ("jab", 1): ["Quick Jab", "Shy Wave", "Shy Wave / Quick Jab", "Quick Jab // Shy Wave", "Quick Jab & Shy Wave"],
    ("card033", 1): ["Taro (rare)", "Taro [card033]", "card033", "1 Taro (S2) 33 *F*", "Taro, Set Two, R"],
}


def test_every_way_of_typing_a_line_gives_its_card_and_count(read):
    for (card, copies), lines in LINES.items():
        for line in lines:
            assert counts(read(f"Teahouse\n{line}")) == {"teahouse": 1, card: copies}, line


def test_comments_headings_and_totals_are_listed_as_skipped(read):
    reading = read(
        "My cards\n# shoebox\n// old\nCharacters (2)\nTeahouse:\n[ ] Sky Moped\n0 Teahouse\nTotal: 5\nRin-chan"
    )
    assert [row.status for row in reading.outcomes] == ["skipped"] * 8 + ["matched"]


def test_a_numbered_list_counts_lines_and_not_copies(read):
    assert counts(read("1. Teahouse\n2. Paper Plum\n3. Foam Mallet x2")) == {"teahouse": 1, "plum": 1, "mallet": 2}


def test_a_doubtful_line_is_never_guessed(read):
    reading = read("Taro\nPaper Plumb\n3 Paper Plums\n-2 Teahouse\n1.5 Teahouse\n7. Teahouse\nQuick Jab // Paper Plum")
    statuses = ["ambiguous", "unmatched", "unmatched", "invalid", "invalid", "invalid", "unmatched"]
    assert [(row.status, row.card) for row in reading.outcomes] == [(status, None) for status in statuses]


def test_a_lackey_deck_is_read_as_xml_or_as_text(read):
    deck = """<?xml version="1.0" encoding="UTF-8"?><deck version="0.8"><meta><game>Ani-Mayhem</game></meta>
      <superzone name="Deck & more"><card><name id="card033,purple">Taro</name><set>Set_Two</set></card>
      <card><name>Mika&apos;s Helmet</name></card><card><name>Mika's Helmet</name></card></superzone></deck>"""
    assert counts(read(deck)) == {"card033": 1, "card042": 2}
    text = '3\t2 Paper Plums\r\n1\tDrone, Type 1\r\nStarting Characters:\r\n1\tAgent "Pochi"\r\nHaven:\r\n'
    assert counts(read(text)) == {"plums": 3, "card041": 1, "pochi": 1}
