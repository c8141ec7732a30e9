from playwright.sync_api import expect

from tests.support.browser import assert_accessible, scrolls_sideways


def test_the_reference_lists_the_routes_and_can_send_a_request(demo_site, visit):
    page = visit(demo_site, "/api/v1/")
    page.locator(".opblock-tag[data-tag=tokens]").click()
    page.locator(".opblock-post .opblock-summary-control").click()
    expect(page.get_by_role("button", name="Try it out")).to_be_visible(timeout=45_000)
    assert_accessible(page)
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table tbody .response-col_status")).to_have_text("201", timeout=45_000)
    assert not scrolls_sideways(page)
