import pytest

from companion.games.models import TITLE_LENGTH, Entry, Game
from companion.setups.models import Shape
from companion.setups.starting import start_of
from rules.play.game_file import MAX_COMMANDS, MAX_PILES
from tests.support.games import TWO_HEROES, Seat, damage

ROW = [[x, 0] for x in range(MAX_PILES + 1)]


def started(signed_in, address="/games/new/", **fields):
    answer = signed_in.post(address, {"count": 2, "player1": "Ann", "player2": "Ben"} | fields)
    assert answer.status_code == 302, answer.text
    game = Game.objects.latest("pk")
    assert answer.url == game.get_absolute_url()
    return game


@pytest.mark.parametrize("count", [1, 6])
def test_names_alone_start_a_game(api, count):
    names = list("ZYXWVU"[:count])
    view = Seat.host(api, names, []).view
    assert (view["revision"], view["state"]["active"], list(view["state"]["players"])) == (0, "Z", names)


def test_a_files_refused_commands_are_skipped_and_reported(api):
    commands = [*TWO_HEROES, damage("nobody"), damage("aiko"), damage("bo"), {"do": "undo"}]
    answer = api.post("/api/v1/games/", {"players": ["Ann", "Ben"], "commands": commands}).json()
    assert [(each["command"], each["refused"]) for each in answer["skipped"]] == [(3, "C3")]
    host = Seat(api, answer["id"])
    assert (host.left("aiko"), host.left("bo"), host.view["redo"]["entry"]) == (4, 5, 4)


@pytest.mark.parametrize(
    ("file", "named"),
    [
        ({"players": []}, "players"),
        ({"players": list("ABCDEFG")}, "players"),
        ({"players": ["Ann", "Ann"]}, "same name"),
        ({"players": ["A" * 41]}, "players"),
        ({"options": {"bonkk": True}}, "bonkk"),
        ({"options": []}, "options"),
        ({"board": ROW}, "board"),
        ({"board": [[0, 0]], "start": {"Ann": [1, 1]}}, "no pile"),
        ({"title": "x" * (TITLE_LENGTH + 1)}, "title"),
        ({"format": 99}, "newer"),
        ({"setup": "1"}, "setup"),
        ({"commands": [{"do": "end_turn"}] * (MAX_COMMANDS + 1)}, "20,000"),
        ({"commands": [{"do": "end_turn"}, {"do": "dance"}]}, "Command 2"),
        ({"commands": [{"do": "end_turn"}, {"do": "reveal", "card": "nope", "as": "x"}]}, "Command 2"),
    ],
)
def test_a_faulty_file_is_named_and_stores_nothing(api, file, named):
    answer = api.post("/api/v1/games/", {"players": ["Ann"]} | file)
    assert (answer.status_code, named in answer.json()["detail"]) == (400, True), answer.text
    assert not (Game.objects.exists() or Entry.objects.exists())


def test_a_setup_brings_its_board_and_hands_which_undo_leaves_alone(api, owner, dealt_setup):
    dealt = start_of(owner, dealt_setup().pk)
    host = Seat.host(api, setup=dealt.setup_id)
    state = host.state
    hands = [[piece["card"] for piece in state["pieces"].values() if piece["owner"] == name] for name in dealt.players]
    assert (hands, len(state["piles"])) == (dealt.hands, 10)
    assert host.view["undo"] is None
    assert "opening hands" in host.refused({"do": "undo"})["message"]


def test_a_game_outlives_its_setup(api, dealt_setup):
    setup = dealt_setup()
    host = Seat.host(api, setup=setup.pk)
    offered = host.get("suggestions/").json()
    setup.delete()
    assert host.do({"do": "end_turn"})["turn"] == 2
    assert host.get("suggestions/").json() == offered


def test_a_setup_is_only_for_its_owner_and_its_number_of_players(api, other_api, dealt_setup):
    setup = dealt_setup().pk
    assert other_api.post("/api/v1/games/", {"setup": setup}).status_code == 404
    assert api.post("/api/v1/games/", {"setup": 10**30}).status_code == 404
    assert "dealt for 2" in api.post("/api/v1/games/", {"setup": setup, "players": ["Ann"]}).json()["detail"]
    assert "`board`" in api.post("/api/v1/games/", {"setup": setup, "board": []}).json()["detail"]


def test_the_form_names_blank_and_repeated_players(signed_in):
    assert started(signed_in, count=4, player2="", player3="ann").players == ["Ann", "Player 2", "ann 2", "Player 4"]


def test_the_gentler_preset_adds_to_the_options_ticked(signed_in):
    options = started(signed_in, rules="gentler", options=["draw_pile"], hidden_cards="on").file.options
    on = {name for name in options.__struct_fields__ if getattr(options, name) is True}
    assert on == {"bonk", "protect", "charm_stops_blow", "draw_pile", "hidden_cards"}


def test_a_board_is_a_shape_or_tapped_out_or_saved_or_none(signed_in, owner):
    assert started(signed_in, board="none").file.board is None
    shaped = started(signed_in, board="grid", piles=12, pile_size=4).file
    assert (len(shaped.board), shaped.pile_size) == (12, 4)
    tapped = started(signed_in, board="own", places=["3,2", "4,2", "4,3", "4,4"]).file.board
    assert sorted(tapped) == [(0, 0), (1, 0), (1, 1), (1, 2)]
    saved = Shape.objects.create(owner=owner, name="Hook", places=tapped)
    assert started(signed_in, board=f"saved-{saved.pk}").file.board == tapped


@pytest.mark.parametrize(
    "fields", [{"board": "own", "places": ["0,0", "1,0", "2,0", "5,5"]}, {"board": "own"}, {"count": 7}, {"piles": 999}]
)
def test_a_faulty_form_comes_back_as_it_was_filled_in(signed_in, fields):
    answer = signed_in.post("/games/new/", {"count": 2, "player1": "Zelda"} | fields)
    assert ('role="alert"' in answer.text, 'value="Zelda"' in answer.text, Game.objects.count()) == (True, True, 0)


def test_solitaire_is_played_to_a_target_or_against_the_last_score_or_to_survive(signed_in, api):
    def goal(**fields):
        options = started(signed_in, count=1, **fields).file.options
        return options.goal, options.target

    assert goal(goal="target", target=7) == ("target", 7)
    assert goal(goal="survive")[0] == "survive"
    assert goal(goal="last_score") == ("last_score", 10)
    for name, points in [("ANN", 6), ("Ben", 2)]:
        Seat.host(api, [name], [{"do": "score", "player": name, "amount": points}, {"do": "end_game"}])
    assert goal(goal="last_score") == ("last_score", 6)


def test_the_pages_start_a_game_from_a_setup(signed_in, other_signed_in, dealt_setup):
    setup = dealt_setup()
    assert "The hands are entered for you" in signed_in.get(f"/games/new/?setup={setup.pk}").text
    renamed = started(signed_in, f"/games/new/?setup={setup.pk}", player2="Bea")
    assert (renamed.players, renamed.setup, renamed.revision) == (["Ann", "Bea"], setup, 2)
    assert started(signed_in, f"/games/from-setup/{setup.pk}/", rules="gentler").file.options.bonk
    page = signed_in.get(setup.get_absolute_url()).text
    assert 'name="hidden_cards"' in page and f"/games/new/?setup={setup.pk}" in page
    assert started(signed_in, f"/games/from-setup/{setup.pk}/", hidden_cards="on").file.options.hidden_cards
    assert other_signed_in.post(f"/games/from-setup/{setup.pk}/").status_code == 404


def test_games_are_listed_renamed_and_deleted_by_their_host(api, signed_in, other_api, host):
    assert host.send("patch", body={"title": " <b>Friday</b>  night "}).json()["title"] == "<b>Friday</b> night"
    assert "&lt;b&gt;Friday&lt;/b&gt; night" in signed_in.get("/games/").text
    assert other_api.get("/api/v1/games/").json()["count"] == 0
    assert host.send("delete").status_code == 204
    assert (host.get().status_code, host.post(damage("aiko")).status_code, Entry.objects.count()) == (404, 404, 0)
