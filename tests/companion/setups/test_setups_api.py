import pytest

from companion.setups.models import Preset, Setup, Shape

API = "/api/v1/setups/"
BAR = [[x, 0] for x in range(4)]


@pytest.mark.slow
def test_a_setup_is_dealt_read_listed_changed_and_deleted(api, shoebox):
    made = api.post(API, {"players": 2, "seed": 5, "player_names": ["Ann"], "shape": "F"})
    setup, url = made.json(), f"{API}{made.json()['id']}/"
    assert (made.status_code, setup["name"], setup["player_names"]) == (201, "Letter F for 2", ["Ann", "Player 2"])
    assert (setup["minutes"], setup["piles"], len(setup["board_cards"])) == ([20, 30], [], 30)
    assert [sum(stack["counts"].values()) for stack in setup["recipe"]] == [30, 7, 7]
    assert api.get(url).json() == setup
    assert [each["id"] for each in api.get(API).json()["results"]] == [setup["id"]]
    changed = api.patch(url, {"method": "exact", "name": "Friday"}).json()
    assert (changed["name"], len(changed["piles"]), changed["player_names"]) == ("Friday", 10, setup["player_names"])
    assert api.patch(url, {"player_names": ["A", "B", "C"]}).status_code == 409
    assert api.get(f"{url}pdf/?paper=letter", headers={"Accept": "application/pdf"}).content.startswith(b"%PDF")
    assert api.delete(url).status_code == 204
    assert not Setup.objects.exists()


def test_deals_match_the_command_and_store_nothing(api, command, shoebox):
    deals = api.post(f"{API}deals/", {"seed": 3, "count": 2, "mode": "fistful"}).json()
    assert deals == command("deal", "--seed", 3, "--count", 2, "--mode", "fistful", "--json")
    assert not Setup.objects.exists()


def test_lines_are_ticked_and_swapped_and_the_cards_reshuffled(api, dealt_setup):
    url = f"{API}{dealt_setup().pk}/"
    first, second, *_ = api.get(f"{url}lines/").json()
    assert api.post(f"{url}tick/", {"line": first["line"]}).status_code == 204
    swap = api.post(f"{url}swap/", {"line": second["line"]}).json()
    pulled = {line["card"]: line["pulled"] for line in api.get(f"{url}lines/").json()}
    assert (pulled[first["card"]], pulled[swap["stand_in"]], swap["missing"] in pulled) == (True, False, False)
    again = api.post(f"{url}reshuffle/").json()
    assert (again["board_cards"], again["seed"]) == (swap["setup"]["board_cards"], None)


def test_too_few_cards_is_a_conflict_that_says_what_is_missing(api):
    reply = api.post(API, {})
    assert reply.status_code == 409
    assert "1 more Character" in reply.json()["detail"]


@pytest.mark.parametrize(
    "body",
    [[], {"players": 7}, {"piles": 10**40}, {"seed": -1}, {"sets": "Spring"}, {"places": [2**31]}, {"count": 101}],
)
def test_a_malformed_order_is_refused(api, body):
    assert api.post(f"{API}deals/", body).status_code == 400


def test_shapes_join_the_layouts_and_presets_follow_their_renaming(api):
    shape = api.post(f"{API}shapes/", {"name": "Bar", "places": [[x + 5, -2] for x, _ in BAR]}).json()
    preset = api.post(f"{API}presets/", {"name": "Friday", "choices": {"shape": "bar"}}).json()
    assert api.post(f"{API}shapes/", {"name": "BAR", "places": BAR}).status_code == 409
    api.put(f"{API}shapes/{shape['id']}/", {"name": "Counter", "places": BAR})
    assert api.get(f"{API}presets/{preset['id']}/").json()["choices"]["shape"] == "Counter"
    *built_in, own = api.get(f"{API}layouts/?piles=12").json()
    assert [len(layout["places"]) for layout in built_in] == [12] * 7
    assert own == {"name": "Counter", "title": "Counter", "places": BAR}


def test_a_member_keeps_a_hundred_presets_and_a_hundred_shapes(api, owner):
    Preset.objects.bulk_create(Preset(owner=owner, name=str(n), chosen={}) for n in range(100))
    Shape.objects.bulk_create(Shape(owner=owner, name=str(n), places=BAR) for n in range(100))
    assert "keep 100 presets" in api.post(f"{API}presets/", {"name": "More", "choices": {}}).json()["detail"]
    assert "keep 100 shapes" in api.post(f"{API}shapes/", {"name": "More", "places": BAR}).json()["detail"]
    assert api.post(f"{API}presets/", {"name": "7", "choices": {}}).status_code == 201


def test_another_member_reaches_none_of_it(api, other_api, dealt_setup):
    url = f"{API}{dealt_setup().pk}/"
    shape = api.post(f"{API}shapes/", {"name": "Bar", "places": BAR}).json()["id"]
    preset = api.post(f"{API}presets/", {"name": "Friday", "choices": {}}).json()["id"]
    rows = [url, f"{API}shapes/{shape}/", f"{API}presets/{preset}/"]
    replies = [other_api.get(path) for path in (*rows, f"{url}lines/", f"{url}pdf/")]
    replies += [other_api.post(f"{url}{action}/", {"line": "x"}) for action in ("tick", "swap", "reshuffle")]
    replies += [other_api.patch(url, {}), other_api.put(rows[1], {}), *map(other_api.delete, rows)]
    assert {reply.status_code for reply in replies} == {404}
    assert [other_api.get(API + path).json()["count"] for path in ("", "shapes/", "presets/")] == [0, 0, 0]
