"""Card names, notes and player names that look like markup or formulas stay text wherever they are shown."""

import csv
import io
import json
from html import unescape

import openpyxl

from tests.fixtures.members import browser_of
from tests.support.addresses import content_of, every_route, filled, text_in
from tests.support.hostile import BENS, HOSTILE, PRIVATE, SHOWN

# Other faces of the same routes.
QUERIES = ["", f"?q={SHOWN}&text=1&show=screen&demo=1", "?view=table&format=txt"]


def faults_in(answer, text):
    kind = answer.get("Content-Type", "")
    if answer.status_code >= 500:
        yield "fails"
    if answer["X-Content-Type-Options"] != "nosniff":
        yield "lets the browser guess its type"
    if any(sign in str(list(answer.headers.values())) for sign in ("<", ">", "é")):
        yield f"has it in a header: {answer.headers}"
    if "html" in kind or "svg" in kind:
        if "<x-y" in text.lower():
            yield "has it as markup"
        if "&lt;x-y" in unescape(text):
            yield "escapes it twice"
    if kind == "application/json" and text:
        json.loads(text)
    if "csv" in kind and any(cell.startswith("=") for row in csv.reader(io.StringIO(text)) for cell in row):
        yield "has it as a formula"
    if BENS in text and "/backups/" not in answer.request["PATH_INFO"]:
        yield "shows the owner what is another member's"


def test_on_every_route(furnished):
    owner, faults, showing = browser_of(furnished.ann), [], set()
    owner.raise_request_exception = False
    for route in every_route():
        for query in QUERIES:
            answer = owner.get(filled(route, furnished.ids) + query)
            text = text_in(content_of(answer))
            faults += [f"{route}{query} {fault}" for fault in faults_in(answer, text)]
            if answer.status_code == 405:
                break
            if HOSTILE in text + unescape(text):
                showing.add(route)
    assert not faults, "\n".join(faults)
    assert {"/cards/", "/collection/copies/", "/setups/{pk}/a4.pdf", "/games/", "/jobs/"} <= showing


def test_in_every_export(furnished):
    def exported(kind):
        return browser_of(furnished.ann).get(f"/collection/export/?format={kind}").content

    note = f"{HOSTILE}{PRIVATE} From a fair"
    [row] = json.loads(exported("json"))
    assert (row["notes"], row["name"].startswith(HOSTILE)) == (note, True)
    assert f"'{note}" in list(csv.reader(io.StringIO(exported("csv").decode("utf-8-sig"))))[1]
    cells = [cell for cell in openpyxl.load_workbook(io.BytesIO(exported("xlsx"))).active[2] if "=" in str(cell.value)]
    assert note in [cell.value for cell in cells]
    assert {cell.data_type for cell in cells} == {"s"}
    assert HOSTILE in exported("txt").decode()
