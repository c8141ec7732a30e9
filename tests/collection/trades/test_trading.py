"""Adjusting and recording a trade."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from collection.holdings import changes, lists, sharing
from collection.holdings.copies import Copies
from collection.holdings.models import Change
from collection.holdings.scope import scope_of
from collection.trades.models import Trade
from config.accounts import my_data
from tests.support.forms import form_with

pytestmark = pytest.mark.usefixtures("awkward_list")
TRADES = "/api/v1/trades/"


def wants(member):
    return {card.id: count for card, count in lists.wants(scope_of(member))}


def test_a_trade_is_one_change_that_settles_wants_and_is_undone_whole(api, owner, own_copies, owned):
    own_copies(plum=2)
    lists.set_wants(owner, {"teahouse": 3, "plum": 2})
    answer = api.post(TRADES, {"with": "Ben", "give": {"plum": 1}, "get": {"teahouse": 2}})
    assert (answer.status_code, answer.json()["with"], answer.json()["state"]) == (201, "Ben", "recorded")
    assert (owned(), wants(owner)) == ({"plum": 1, "teahouse": 2}, {"teahouse": 1})
    assert Change.objects.first().summary == "Traded with Ben: gave 1, got 2"
    api.post(f"/api/v1/changes/{answer.json()['change']}/undo/")
    assert (owned(), wants(owner)) == ({"plum": 2}, {"teahouse": 3})
    assert [trade["state"] for trade in api.get(TRADES).json()["results"]] == ["undone"]


def test_the_offered_and_plain_copies_go_before_a_signed_one(api, owner, described):
    signed = Copies("plum", "mint", tags="signed")
    changes.add(owner, [(signed, 1), (Copies("plum"), 2), (Copies("plum", "near_mint", for_trade=True), 1)])
    assert api.post(TRADES, {"with": "Ben", "give": {"plum": 2}}).status_code == 201
    assert described() == {(signed, 1), (Copies("plum"), 1)}


def test_a_trade_that_cannot_be_made_changes_nothing(api, own_copies, owned):
    own_copies(plum=2)
    refusals = [
        (409, {"give": {"plum": 3}}),
        (409, {"give": {"plum": 1, "moped": 1}}),
        (409, {"give": {"teahouse": 1}}),
        (400, {"give": {"plum": -1}}),
        (400, {"give": {"plum": 1.5}}),
        (400, {"get": {"nonesuch": 1}}),
        (400, {"get": {}}),
        (400, {"get": ["plum"]}),
        (400, {"with": " "}),
    ]
    for status, said in refusals:
        assert api.post(TRADES, {"with": "Ben", "get": {"teahouse": 1}} | said).status_code == status, said
    assert owned() == {"plum": 2} and not Trade.objects.exists() and Change.objects.count() == 1


@pytest.fixture
def offered(api, other, own_copies):
    """The address of a draft of Ann's, from Ben's share link: her Turbo 3000 for his Teahouse."""
    own_copies(card040=5)
    changes.add(other, [(Copies("teahouse", for_trade=True), 2)])
    lists.set_wants(other, {"card040": 1})
    link = sharing.share(other, "trades").get_absolute_url()
    return f"{TRADES}{api.post(TRADES + 'propose/', {'text': link}).json()['id']}/"


@pytest.mark.slow
def test_each_member_adjusts_one_trade_and_records_only_their_own_side(api, other_api, other, offered, owned):
    assert other_api.get(offered).status_code == 404
    seen = api.post(offered + "show/").json()
    his = other_api.patch(offered, {"get": {"card040": 2}}).json()
    assert (his["with"], his["give"], his["get"], his["even"]) == ("ann", {"teahouse": 1}, {"card040": 2}, False)
    assert other_api.patch(offered, {"give": {"teahouse": 3}}).status_code == 409
    assert api.post(offered + "record/", {"terms": seen["terms"]}).status_code == 409

    assert [api.post(offered + "record/", {"terms": his["terms"]}).status_code for _ in range(2)] == [200, 200]
    assert (owned(), owned(other)) == ({"card040": 3, "teahouse": 1}, {"teahouse": 2})
    assert other_api.patch(offered, {"get": {"card040": 1}}).status_code == api.delete(offered).status_code == 409
    assert [other_api.post(offered + "record/").json()["state"] for _ in range(2)] == ["recorded"] * 2
    assert (owned(other), wants(other)) == ({"card040": 2, "teahouse": 1}, {})
    assert api.get(TRADES).json()["count"] == other_api.get(TRADES).json()["count"] == 1


def test_a_member_keeps_their_record_when_the_other_deletes_their_data(api, other_api, owner, offered):
    api.post(offered + "show/")
    other_api.post(offered + "record/")
    my_data.erase(owner)
    [kept] = other_api.get(TRADES).json()["results"]
    assert (kept["with"], kept["state"], kept["get"]) == ("ann", "recorded", {"card040": 1})


def test_a_friend_who_discards_a_trade_only_stops_seeing_it(api, other_api, offered):
    api.post(offered + "show/")
    assert other_api.delete(offered).status_code == 204
    assert (other_api.get(offered).status_code, api.get(offered).json()["shown"]) == (404, False)


def test_the_text_of_a_trade_opens_from_the_other_side(api, other_api, offered):
    text = api.patch(offered, {"get": {"card033": 2}}).json()["text"]
    his = other_api.post(TRADES + "propose/", {"text": text.replace("\n", "\r\n")}).json()
    assert (his["with"], his["give"], his["get"]) == ("ann", {"teahouse": 1, "card033": 2}, {"card040": 1})
    refused = other_api.post(TRADES + "propose/", {"text": text.replace("Teahouse", "Teahuose")})
    assert refused.status_code == 400 and "Teahuose" in refused.json()["detail"]


def test_a_trade_is_never_taken_for_a_collection_however_it_was_saved_or_sent(api, other_api, offered):
    text = api.get(offered).json()["text"].replace("ann gives", "Zoë gives")
    saved = [text.encode(encoding) for encoding in ("utf-8-sig", "utf-16")]
    for data in (*saved, text.replace("\n", "\r").encode(), f"Hello!\n[20:15] Zoë: {text}".encode()):
        his = other_api.post(TRADES + "propose/", {"file": SimpleUploadedFile("trade.txt", data)}, format="multipart")
        assert (his.json()["with"], his.json()["give"], his.json()["get"]) == ("Zoë", {"teahouse": 1}, {"card040": 1})
    cut_off = other_api.post(TRADES + "propose/", {"text": text.rpartition("\n\n")[0]})
    assert cut_off.status_code == 400 and "only one side" in cut_off.json()["detail"]


def test_a_trade_is_made_by_hand_and_a_stale_page_records_nothing(signed_in, own_copies, owned):
    own_copies(plum=1)
    path = signed_in.post("/collection/trades/new/").url
    signed_in.post(path + "step/", {"way": "get", "card": "teahouse"})
    terms = signed_in.get(path).context["side"].terms
    signed_in.post(path + "step/", {"way": "give", "card": "plum"})
    assert "You own only 1" in signed_in.post(path + "step/", {"way": "give", "card": "plum"}, follow=True).text
    stale = form_with(signed_in.get(path), "partner").send(signed_in, follow=True, partner="Di", terms=terms)
    assert "changed after you last saw it" in stale.text and owned() == {"plum": 1}
    form_with(stale, "partner").send(signed_in, partner="Di", terms=stale.context["side"].terms)
    assert owned() == {"teahouse": 1} and "Trade with Di" in signed_in.get("/collection/trades/").text
