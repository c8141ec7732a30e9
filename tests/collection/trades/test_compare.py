"""A friend's haves and wants beside the collection, and the trade that is proposed."""

import pytest

from collection.holdings import changes, lists, sharing
from collection.holdings.copies import Copies
from tests.support.card_lists import row

pytestmark = pytest.mark.usefixtures("awkward_list")
COMPARE = "/api/v1/collection/compare/"


def test_a_friends_list_shows_what_each_has_that_the_other_lacks(api, signed_in, own_copies, owned):
    own_copies(plum=1, mallet=5)
    theirs = {"text": "Paper Plum\n2 Teahouse\nTaro"}
    compared = api.post("/api/v1/collection/compare/", theirs).json()
    sides = [[(line["card"], line["quantity"]) for line in compared[side]] for side in ("only_theirs", "only_yours")]
    assert sides == [[("teahouse", 2)], [("mallet", 5)]]
    assert compared["in_common"] == 1 and "Taro" in compared["unread"][0]
    page = signed_in.post("/collection/compare/", theirs).text
    assert "2x Teahouse" in page and "2 to spare" in page
    assert owned() == {"plum": 1, "mallet": 5}


def test_a_friends_list_is_not_compared_in_part_and_its_typos_get_suggestions(api):
    two_lists = {"text": "Mine\tHers\nPaper Plum\tFoam Mallet\nFoam Mallet\tTurbo 3000\n"}
    refused = api.post("/api/v1/collection/compare/", two_lists)
    assert refused.status_code == 400 and "hold card names" in refused.json()["detail"]
    [unread] = api.post("/api/v1/collection/compare/", {"text": "2 Teahuose"}).json()["unread"]
    assert "Did you mean Teahouse" in unread


def proposed(api, text, **more):
    proposal = api.post(COMPARE, {"text": text, **more}).json()["proposal"]
    return proposal["give"], proposal["get"]


def test_a_friends_wants_are_not_their_haves(api):
    compared = api.post(COMPARE, {"text": "Have:\nTeahouse\nWant:\n2 Sky Moped"}).json()
    assert ([line["card"] for line in compared["only_theirs"]], compared["their_wants"]) == (["teahouse"], {"moped": 2})


def test_the_proposal_is_even_by_rarity_takes_only_spares_and_puts_wants_first(api, owner, own_copies, load_rows):
    load_rows(
        [
            row(f"{rarity[0]}{n}", f"{rarity} {'ABCD'[n]}", rarity=rarity)
            for rarity in ("Common", "Rare")
            for n in range(4)
        ]
    )
    own_copies(C0=5, C1=3, R0=9)
    lists.set_wants(owner, {"C3": 2})
    text = "Have: Common C, 5 Common D, Rare C\nWant: 4 Common A, Common B, 3 Rare A"
    assert proposed(api, text) == ({"C0": 2, "R0": 1}, {"C3": 2, "R2": 1})


def test_of_a_whole_collection_only_the_spares_are_asked_for(api, own_copies):
    own_copies(card040=5, card042=5)
    assert proposed(api, "4 Teahouse\n3 Drone, Type 1\nMika's Helmet") == ({"card040": 1}, {"teahouse": 1})
    assert proposed(api, "Teahouse") == ({}, {})
    assert proposed(api, "Teahouse", holds="spares")[1] == proposed(api, "For trade:\nTeahouse")[1] == {"teahouse": 1}


def test_a_share_link_gives_what_it_shows_and_no_more(api, owner, other, own_copies):
    own_copies(card040=4)
    changes.add(other, [(Copies("teahouse", for_trade=True), 1), (Copies("card041"), 9)])
    lists.set_wants(other, {"card040": 1})
    share = sharing.share(other, "trades")
    compared = api.post(COMPARE, {"text": f"http://testserver{share.get_absolute_url()}?list=Wanted"}).json()
    assert compared["proposal"] == {"give": {"card040": 1}, "get": {"teahouse": 1}} and "card041" not in str(compared)
    whole = api.post(COMPARE, {"text": sharing.share(other, "collection").get_absolute_url()}).json()
    assert (whole["their_wants"], whole["proposal"]["get"]) == ({}, {"card041": 1})


def test_a_link_that_is_revoked_foreign_or_ones_own_is_refused(api, owner, other):
    (revoked := sharing.share(other, "trades")).delete()
    links = [
        revoked.get_absolute_url(),
        "http://testserver/list.txt",
        sharing.share(owner, "trades").get_absolute_url(),
    ]
    for link, cause in zip(links, ["revoked", "not a share link of this site", "your own"], strict=True):
        refused = api.post(COMPARE, {"text": link})
        assert refused.status_code == 400 and cause in refused.json()["detail"]
