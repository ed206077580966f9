import pytest

from tests.web.helpers import copy_card, running

MOVES = ["roll 1 2 3 4 5", "score little-straight", "score yacht 50"]


def own_titles(screen):
    return [game["title"] for game in screen.get("catalogue")["games"] if game["own"]]


def test_a_copy_is_previewed_saved_edited_and_deleted(screen, tmp_path):
    sent = copy_card(screen, "yacht", title="Ours", rolls=4)
    assert "up to four times" in screen.post("cards/preview", **sent)["rules"][0]
    assert own_titles(screen) == []
    assert screen.post("cards", 201, **sent)["name"] == "ours"
    assert screen.get("cards/ours")["boxes"] == screen.get("cards/yacht")["boxes"]
    assert screen.post("cards", 422, **sent)["field"] == "title"

    screen.post("cards", 201, **copy_card(screen, "ours", title="Gran's"), replaces="ours")
    assert own_titles(screen) == ["Gran's"]
    screen.post("cards", 404, **sent, replaces="ours")
    screen.post("cards/grans/delete")
    assert list((tmp_path / "cards").iterdir()) == []


def test_only_a_households_card_is_replaced_or_deleted_and_only_a_card_is_copied(screen):
    screen.post("cards", 404, **copy_card(screen, "yacht", title="Ours"), replaces="yacht")
    screen.post("cards/yacht/delete", 404)
    assert "no score card" in screen.get("cards/pig", 422)["error"]
    assert own_titles(screen) == []


def test_a_refusal_names_its_field_in_words_for_a_form_and_saves_nothing(screen):
    for field, card, boxes in [
        ("title", {"title": "Kniffel"}, [("a", {})]),
        ("dice", {"dice": "lots"}, [("a", {})]),
        ("bonus", {"bonus": 35}, [("a", {})]),
        ("bonus-at", {"bonus": 35, "bonus-at": 6}, [("a", {"face": 1})]),
        ("jokers", {"jokers": True}, [("a", {})]),
        ("boxes.a", {}, [("a", {}), ("a", {})]),
        ("boxes.a.label", {}, [("a", {"label": ""})]),
        ("boxes.a.alike", {}, [("a", {"alike": [3, 3]})]),
        ("boxes.a.straights", {}, [("a", {"straights": [[]]})]),
        ("boxes.a.after", {}, [("a", {"after": "b"}), ("b", {})]),
    ]:
        refusal = screen.post("cards", 422, card={"title": "Ours"} | card, boxes=boxes)
        assert (refusal["field"], set(refusal["why"]) & set("[]{}=")) == (field, set())
    assert own_titles(screen) == []


def test_a_file_with_a_mistake_is_named_and_the_other_cards_load(screen, tmp_path):
    screen.post("cards", 201, **copy_card(screen, "yacht", title="Ours"))
    (tmp_path / "cards" / "bad.toml").write_text('title = "Bad"\n[boxes]\npair = { alik = [2] }')
    (fault,) = screen.get("catalogue")["card_faults"]
    assert all(part in fault for part in ("bad.toml", "boxes.pair.alik", "Did you mean alike?"))
    assert own_titles(screen) == ["Ours"]
    assert screen.start("ours")["game"]["title"] == "Ours"


@pytest.fixture
def played(screen):
    """A game on a household's card, which is then no longer on the table."""
    screen.post("cards", 201, **copy_card(screen, "yacht", title="Ours"))
    screen.start("ours")
    screen.play(*MOVES)
    screen.start("pig")
    return screen.get("games/1")


def test_a_game_keeps_its_card_after_an_edit_and_a_deletion(screen, played):
    rules = screen.get("games/1/rules")
    screen.post("cards", 201, card={"title": "Ours", "dice": 3}, boxes=[("any", {})], replaces="ours")
    assert (screen.get("games/1"), screen.get("games/1/rules")) == (played, rules)
    screen.post("cards/ours/delete")
    assert (screen.get("games/1"), screen.get("games/1/rules")) == (played, rules)
    screen.post("games/1/resume")
    assert screen.play("score big-straight 30")["game"]["scores"] == [60, 50]


@pytest.mark.parametrize("export", ["transcript", "export.json"])
def test_its_exports_open_on_another_table(screen, played, export, tmp_path_factory):
    text = screen.http.get(f"/api/games/1/{export}").text
    with running(tmp_path_factory.mktemp("another")) as another:
        client = another.client()
        client.post("imports", 201, transcript=text)
        there = client.get("games/1")
        assert (there["card"], there["moves"], there["scores"]) == (played["card"], MOVES, [30, 50])
        assert own_titles(client) == []


def test_saved_house_rules_follow_their_card_while_they_fit_it(screen):
    screen.post("cards", 201, **copy_card(screen, "yatzy", title="Ours"))
    screen.post("house-rules", game="ours", options={"forced": True})
    screen.post("cards", 201, **copy_card(screen, "ours", title="Mine"), replaces="ours")
    assert [it["game"] for it in screen.get("setup")["house_rules"]] == ["mine"]
    screen.post("cards", 201, **copy_card(screen, "mine", options=[]), replaces="mine")
    assert screen.get("setup")["house_rules"] == []
