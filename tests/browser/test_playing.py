from playwright.sync_api import expect

from tests.browser.helpers import accessibility_faults, layout_faults, press, shows, spoken, stamps, tap_in
from tests.web.helpers import until


def test_dice_are_kept_by_tap_and_by_button_and_hot_dice_get_their_moment(screens, client):
    client.start("farkle")
    page = screens.open()
    tap_in(page, 4, 4, 2, 4, 1, 5)
    page.get_by_label("Keep this 4").first.click()  # one 4 alone is no keep, so all three light up
    expect(page.locator(".chosen")).to_have_count(3)
    press(page, "Keep this 1")
    expect(page.locator(".chosen")).to_have_count(4)
    assert accessibility_faults(page) == []
    tap_in(page, 5, 3)
    expect(page.locator(".kept")).to_have_count(4)
    page.locator(".big.keep").click()
    tap_in(page, 1)
    press(page, "Keep this 1")
    tap_in(page, 1, 2, 2, 3, 3, 4)
    expect(page.locator(".loose")).to_have_count(6)
    assert stamps(page) == ["Hot dice!"]
    expect(page.locator(".reason")).to_contain_text("three 4s for 400")
    assert client.moves()[:6] == [
        "roll 1 2 4 4 4 5",
        "keep 1 4 4 4",
        "roll 3 5",
        "keep 5",
        "roll 1",
        "keep 1",
    ]


def test_a_box_and_a_bid_are_chosen_by_tap(screens, client):
    client.start("combination-station")
    client.play("roll 2 2 3 3 3")
    page = screens.open()
    assert accessibility_faults(page) == []
    page.get_by_role("button", name="Full house +25").click()
    expect(page.locator(".points")).to_have_text(["25 points", "0 points"])
    press(page, "Whole card")
    expect(page.get_by_role("dialog").get_by_role("row", name="Full house")).to_contain_text("25")

    client.start("bluffers-dice")
    press(page, "Bid more dice")
    press(page, "Bid more dice")
    press(page, "Bid on 5s")
    press(page, "Bid three 5s")
    press(page, "Challenge three 5s")
    expect(page.locator(".pad")).to_contain_text("5 dice")
    assert client.moves() == ["bid 3 5", "challenge"]


def test_an_earlier_roll_is_corrected_and_the_voice_says_only_the_change(screens, client):
    client.start("pig")
    client.play("roll 3", "roll 4", "bank", "roll 5", "bank")
    page = screens.open()
    press(page, "Turns")
    page.get_by_label("Correct the 3 of move 1").wait_for()
    assert accessibility_faults(page) == []
    press(page, "Correct the 3 of move 1")
    assert accessibility_faults(page) == []
    shows(page, client.play("roll 2"))  # play goes on meanwhile
    before = spoken(page)
    press(page, "It is a 6")
    expect(page.locator(".points")).to_have_text(["10 points", "5 points"])
    assert client.moves() == ["roll 6", "roll 4", "bank", "roll 5", "bank", "roll 2"]
    (said,) = spoken(page)[len(before) :]
    assert "10" in said and "Blue" not in said


def test_what_a_correction_drops_is_shown_first(screens, client):
    client.start("pig", target=10)
    moves = ["roll 6", "roll 2", "bank", "roll 5", "bank"]
    client.play(*moves)
    page = screens.open()
    press(page, "Turns")
    press(page, "Correct the 2 of move 2")
    press(page, "It is a 5")
    expect(page.get_by_role("dialog")).to_contain_text("2 later moves would be dropped")
    assert client.moves() == moves
    press(page, "Make the change")
    expect(page.locator(".victory")).to_contain_text("Red wins")


def test_a_roll_is_added_and_another_deleted(screens, client):
    client.start("pig")
    client.play("roll 6", "roll 2", "bank")
    page = screens.open()
    press(page, "Turns")
    press(page, "Add a move before move 3")
    tap_in(page, 5)
    press(page, "Add it")
    press(page, "Make the change")
    expect(page.locator(".points").first).to_have_text("13 points")
    press(page, "Turns")
    press(page, "Delete move 1")
    press(page, "Make the change")
    expect(page.locator(".points").first).to_have_text("7 points")
    assert client.moves() == ["roll 2", "roll 5", "bank"]


def test_a_correction_of_a_move_that_has_since_changed_is_refused(screens, client):
    client.start("pig")
    client.play("roll 6")
    page = screens.open()
    press(page, "6. Correct this die")
    client.play("undo", "roll 3")
    press(page, "It is a 2")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("has changed")
    assert client.moves() == ["roll 3"]


def test_the_keyboard_plays_a_turn_and_stays_inside_a_sheet(screens, client):
    screens.expect_failed_requests(422)
    client.start("farkle", opening=500)
    page = screens.open()
    page.keyboard.type("12334b")
    expect(page.locator(".tray").get_by_role("alert")).to_be_visible()
    page.keyboard.press("Backspace")
    page.keyboard.type("66k11155u")
    until(lambda: client.state["events"][-1]["kind"] == "undo")
    assert client.moves()[0] == "roll 1 2 3 3 6 6"

    rules = page.get_by_role("button", name="Rules")
    rules.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Points to start: 500")
    for _ in range(4):
        page.keyboard.press("Tab")
        expect(page.locator(".sheet :focus")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(rules).to_be_focused()


def test_holding_bank_on_the_screen_undoes_and_does_not_bank(screens, client):
    client.start("pig")
    client.play("roll 3", "roll 4")
    page = screens.open()
    page.locator(".big.bank").hover()
    page.mouse.down()
    expect(page.locator(".turn-points b")).to_have_text("3")
    page.mouse.up()
    tap_in(page, 2)
    until(lambda: client.moves() == ["roll 3", "roll 2"])


def test_the_voice_waits_for_a_tap_calls_each_event_once_and_can_be_turned_off(screens, client):
    client.start("pig")
    page = screens.open()
    shows(page, client.play("roll 3"))
    assert spoken(page) == []
    tap_in(page, 4)  # its state comes twice: as the reply, and on the stream
    expect(page.locator(".turn-points b")).to_have_text("7")
    state = client.play("bank")
    shows(page, state)
    assert " ".join(spoken(page)) == " ".join(event["text"] for event in state["events"][-3:])
    press(page, "Turn the voice off")
    page.reload()
    tap_in(page, 2)
    expect(page.locator(".turn-points b")).to_have_text("2")
    assert spoken(page) == []


def test_an_earlier_box_is_changed_and_the_table_asks_for_the_turn_that_had_it(screens, client):
    client.start("combination-station", ["Red"])
    client.play(
        "roll 1 1 2 2 2", "score ones", "roll 2 2 4 4 4", "score twos", "roll 6 6 6 6 1", "score sixes"
    )
    page = screens.open()
    press(page, "Turns")
    press(page, "Change move 2")
    page.get_by_role("button", name="Twos for 6").wait_for()
    assert accessibility_faults(page) == []
    press(page, "Twos for 6")
    expect(page.get_by_role("dialog")).to_contain_text("missing move")
    press(page, "Make the change")
    expect(page.locator(".prompt")).to_contain_text("To finish the correction")
    assert layout_faults(page) == []
    page.get_by_role("button", name="Fours +12").click()
    expect(page.locator(".points")).to_have_text(["42 points"])
    press(page, "Undo")
    expect(page.locator(".points")).to_have_text(["30 points"])


def test_a_part_that_fails_is_told_on_the_play_screen(screens, client, table):
    client.start("farkle")
    page = screens.open()
    table.live.screens.set_notice("backups", "No backup could be made.")
    expect(page.locator(".banner")).to_contain_text("No backup")
    assert layout_faults(page) == accessibility_faults(page) == []
    press(page, "OK")
    expect(page.locator(".banner")).to_have_count(0)


def test_tiles_are_shut_by_tap_and_the_buttons_follow_those_tapped(screens, client):
    client.start("shut-the-box")
    client.play("roll 3 4")
    page = screens.open()
    expect(page.locator(".flap.lit")).to_have_text(["7"])
    expect(page.get_by_label("Tile 8")).to_be_disabled()
    for tile in (6, 3, 4):  # the 3 does not go with the 6, so it starts afresh
        press(page, f"Tile {tile}")
    tap_in(page, 4, 4)
    press(page, "Tile 2")
    expect(page.locator(".flap.lit")).to_have_text(["2", "6"])
    page.get_by_role("button", name="Shut Shut 2 and 6").click()
    expect(page.locator(".flap.shut")).to_have_count(4)
    assert client.moves() == ["roll 3 4", "shut 3 4", "roll 4 4", "shut 2 6"]
    expect(page.locator(".turn-points")).to_have_text("30against you")


def test_any_number_of_dice_are_counted_and_charted_and_without_points_nobody_is_cheered(screens, client):
    client.start("tally", dice=0)
    page = screens.open()
    tap_in(page, 2, 5, 5)
    page.get_by_role("button", name="That is all the dice").click()
    expect(page.get_by_role("row", name="Or more").get_by_role("cell")).to_have_text([*"332220"])
    expect(page.get_by_role("row", name="12 1 0.1")).to_have_count(1)
    press(page, "Sums for each player")
    expect(page.locator(".own-sums h3 .soft")).to_have_text(["1 roll", "1 roll", "0 rolls"])
    page.keyboard.press("Escape")
    client.play("finish")
    expect(page.locator(".victory h2")).to_have_text("No points were kept.")
    expect(page.locator(".confetti, .trophy, .winner")).to_have_count(0)
    client.play("undo", "adjust Blue 2", "finish")
    expect(page.locator(".winner")).to_contain_text("Blue")
