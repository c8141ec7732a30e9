import re
import zipfile

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, scrolls_sideways
from tests.support.installation import PASSWORD


def pick_name(page, name):
    assert_accessible(page)
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Begin").click()
    page.wait_for_url("**/welcome/")


def test_an_owner_starts_a_site_invites_a_friend_and_downloads_a_backup(install, visit):
    site = install(None).serve()
    ann = visit(site, site.first_start_path, member=None)
    assert ann.evaluate("isSecureContext") is False
    pick_name(ann, "ann")

    ann.goto("/settings/")
    ann.get_by_role("link", name="Members").click()
    ann.get_by_role("button", name="Make an invitation").click()
    link = ann.locator("#shown-once").inner_text()
    assert_accessible(ann)
    pick_name(visit(site, link, member=None), "ben")

    ann.goto("/settings/backups/")
    ann.get_by_role("button", name="Back up everything now").click()
    with ann.expect_download() as download:
        ann.get_by_role("link", name=re.compile("Download full-")).click()
    assert b'"ben"' in zipfile.ZipFile(download.value.path()).read("tables/accounts_member.jsonl")


def test_the_sites_own_pages_fit_a_phone_and_pass_axe(demo_site, visit):
    page = visit(demo_site, "/")
    expect(page.get_by_role("heading", level=1)).to_have_text("Ready for mayhem, Ann?")
    visit.allow("status of (404|500)")
    settings = [f"/settings/{part}" for part in ("", "tokens/", "my-data/", "backups/")]
    for path in ["/", *settings, "/jobs/", "/nowhere/", "/test/fault/"]:
        page.goto(path)
        assert_accessible(page)
        assert not scrolls_sideways(page), path
