def test_the_start_page_leads_back_to_the_game_in_progress(signed_in, api, shoebox):
    assert "Back to the table" not in signed_in.get("/").text
    playing = api.post("/api/v1/games/", {"players": ["Ann", "Ben"], "commands": [{"do": "end_turn"}]}).json()["id"]
    api.post("/api/v1/games/", {"players": ["Cy"], "commands": [{"do": "end_game"}]})
    page = signed_in.get("/").text
    assert f'href="/games/{playing}/"' in page
    assert "Ann and Ben, turn 2." in page


def test_with_no_cards_the_start_page_is_the_welcome_page(signed_in):
    assert signed_in.get("/")["Location"] == "/welcome/"
