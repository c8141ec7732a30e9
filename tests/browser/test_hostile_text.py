"""Pages that scripts draw or add to, with names that look like markup. tests/config has the server's part."""

from playwright.sync_api import expect

from tests.support.addresses import filled
from tests.support.hostile import HOSTILE, SHOWN
from tests.support.table_page import NO_GUIDE, TablePage

NOTE_MARKUP = """new MutationObserver(() => document.querySelector("x-y") && console.error("text became markup"))
    .observe(document, {childList: true, subtree: true})"""


def test_hostile_names_stay_text(install, visit):
    installation = install("furnished")
    site, ids = installation.serve("--no-worker"), installation.ids
    page = visit(site, None)
    page.add_init_script(f"{NO_GUIDE}; {NOTE_MARKUP}")

    def opened(route):
        page.goto(filled(route, ids))
        expect(page.locator("body")).to_contain_text(HOSTILE)

    for route in ["/photos/", "/photos/{id}/", "/setups/{id}/", "/import/{id}/", "/games/{id}/host/"]:
        opened(route)

    opened("/games/{id}/watch/")
    opened("/games/{id}/")
    TablePage(page).saved()
    page.get_by_role("button", name="Undo").first.click()
    expect(page.get_by_role("button", name="Redo").first).to_be_enabled()

    page.goto("/collection/add/")
    page.get_by_role("combobox").and_(page.locator("input")).first.fill(SHOWN)
    expect(page.get_by_role("listbox")).to_contain_text(HOSTILE)
    page.get_by_role("listbox").get_by_role("option").first.click()
    expect(page.locator("main")).to_contain_text(f"× {HOSTILE}")
