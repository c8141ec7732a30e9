import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from companion.games.models import Game, Phone
from companion.games.starting import start
from companion.history.charts import chart_of

END = {"do": "end_turn"}


def points(player, amount):
    return {"do": "score", "player": player, "amount": amount}


def test_each_turn_has_its_lines_scores_and_table_without_what_was_undone(api, finished):
    commands = [points("Ann", 2), END, points("Ben", 9), {"do": "undo"}, points("Ben", 3), END, points("Ann", -4)]
    address = f"/api/v1/history/games/{finished(commands, Ann=0, Ben=0).pk}/turns/"
    turns = api.get(address).json()["turns"]
    assert [(turn["turn"], turn["player"], turn["scores"], len(turn["lines"])) for turn in turns] == [
        (0, None, [0, 0], 0),
        (1, "Ann", [2, 0], 2),
        (2, "Ben", [2, 3], 2),
        (3, "Ann", [-2, 3], 2),
    ]
    for turn in turns:
        state = api.get(f"{address}{turn['turn']}/").json()["state"]
        assert [player["score"] for player in state["players"].values()] == turn["scores"]
    assert state["winners"] == ["Ben"]
    assert api.get(f"{address}4/").status_code == 404


def test_the_dealt_hands_are_the_start_and_no_turn(owner, api, dealt_setup):
    game = start(owner, {"setup": dealt_setup().pk}).game
    [dealt] = api.get(f"/api/v1/history/games/{game.pk}/turns/").json()["turns"]
    assert (dealt["turn"], len(dealt["lines"])) == (0, 2)
    assert len(api.get(f"/api/v1/history/games/{game.pk}/turns/0/").json()["state"]["pieces"]) == 14


def test_hidden_hands_stay_out_of_the_record_until_the_game_ends(owner, api, signed_in, small_list, tap):
    hand = [{"do": "gain", "player": "Ben", "card": card, "as": card} for card in ("mika", "plum")]
    game = start(owner, {"players": ["Ann", "Ben"], "options": {"hidden_cards": True}, "commands": hand}).game
    Phone.objects.create(game=game, digest="x", name="Phone 1", seats=["Ben"])
    page = signed_in.get(f"/history/{game.pk}/").text
    assert "Hands are still hidden" in page
    assert "plum" not in page.lower()
    for route in ("turns/", "turns/1/", "file/"):
        assert api.get(f"/api/v1/history/games/{game.pk}/{route}").status_code == 403
    assert signed_in.get(f"/history/{game.pk}/export/").status_code == 403
    tap(game, "end_game")
    assert "Paper Plum" in signed_in.get(f"/history/{game.pk}/").text


def test_a_long_games_page_costs_no_more_queries_than_a_short_ones(signed_in, finished):
    def queries(turns):
        address = f"/history/{finished([END] * turns, Ann=1, Ben=2).pk}/"
        signed_in.get(address)
        with CaptureQueriesContext(connection) as asked:
            assert signed_in.get(address).text.count('<polyline class="seat-') == 2
        return len(asked)

    assert queries(1) == queries(100)


def test_a_game_is_deleted_from_its_page(signed_in, finished):
    assert signed_in.post(f"/history/{finished(Ann=1).pk}/delete/").url == "/history/"
    assert not Game.objects.exists()


def test_the_chart_puts_scores_where_its_marks_say():
    chart = chart_of([0, 1, 2], {"Ann": [0, -2, 2]})
    assert chart.lines[0].points == "0.0,50.0 50.0,100.0 100.0,0.0"
    assert chart.heights == [(-2, 100), (-1, 75), (0, 50), (1, 25), (2, 0)]
    assert chart_of([0], {"Ann": [0]}) is None


@pytest.mark.parametrize("scores", [[0, 0], [-9999, 9999], list(range(500))])
def test_the_chart_keeps_to_its_box_with_few_marks(scores):
    chart = chart_of(range(len(scores)), {"Ann": scores})
    assert all(0 <= float(n) <= 100 for point in chart.lines[0].points.split() for n in point.split(","))
    assert 2 <= len(chart.heights) <= 8
    assert 2 <= len(chart.places) <= 7
