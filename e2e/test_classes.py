"""Classes on shared tablets, and a family on one phone."""

import re

import pytest
from playwright.sync_api import expect

from e2e.classes import (
    ENGLISH_NAMES,
    JAPANESE_NAMES,
    as_teacher,
    cards_of,
    code_on,
    path_of,
    post_class,
    post_pictures,
    post_start,
    read_cards,
    tap_pictures,
)
from e2e.play import expect_all_sent, expect_board, own_games, place, post, send, slide, start
from e2e.rooms import clear, confirm, end_round, expect_lines, join, open_room, start_round, wait_for_game
from tests.samples import solution
from webapp.players.names import MAX_LENGTH
from webapp.rooms.hosting import LONGEST_TITLE

TABLET = {"viewport": {"width": 820, "height": 1100}, "has_touch": True, "reduced_motion": "reduce"}
FIRST_CLASS = ("山田 はなこ", "Charlotte Robinson", "鈴木 たろう", "Oliver Smith")
SECOND_CLASS = ("Amelia Patel", "高橋 ゆい", "Jack Evans", "伊藤 さくら")


def expect_playing(page, name):
    expect(page.locator("#who .name")).to_have_text(name)


def make_class(teacher, title, names):
    """Returns the pupils' cards."""
    teacher.goto("/")
    teacher.get_by_role("link", name="Make a class").click()
    teacher.get_by_label("The name of the class").fill(title)
    rows = [f"{number}\t{name}" for number, name in enumerate(names, 1)]
    teacher.get_by_label("The pupils, one on each line").fill("\n".join(["No.\tName", *rows]))
    teacher.get_by_role("button", name="Check the list").click()
    expect(teacher.locator("#preview td:nth-child(2)")).to_have_text(list(names))
    teacher.get_by_role("button", name="Add these pupils").click()
    expect(teacher.locator(".roster-list .name")).to_have_text(list(names))
    teacher.get_by_role("button", name="Login cards").click()
    teacher.get_by_role("link", name="Yes, show the cards").click()
    return read_cards(teacher)


def start_hour(teacher, title):
    """Returns the code."""
    teacher.goto("/")
    teacher.locator(".own-rooms li", has_text=title).get_by_role("button", name="Start the hour").click()
    return code_on(teacher)


def end_hour(teacher, tablets):
    confirm(teacher, teacher.locator("#close"))
    for tablet in tablets:
        expect(tablet).to_have_url("/who")
        expect_playing(tablet, "Guest")
        expect(tablet.locator("main .name")).to_have_count(0)


def tap_name(tablet, code, name):
    """From "Who is playing?", where the last class has left the tablet."""
    tablet.get_by_role("link", name="Join a room or class").click()
    tablet.locator("[name=code]").fill(code)
    tablet.get_by_role("button", name="Join").click()
    tablet.get_by_role("link", name=name).click()
    expect(tablet.locator("h1")).to_have_text(name)


def expect_seated(tablet, name):
    expect(tablet.locator("#room header")).to_contain_text(f"You are in, as {name}.")
    expect_playing(tablet, name)


def come_in(tablet, code, name, cards):
    tap_name(tablet, code, name)
    tap_pictures(tablet, cards[name].pictures)
    expect_seated(tablet, name)


def expect_yet_to_come(projector, *names):
    expect(projector.locator(".is-yet-to-come .name, .yet-to-come .name")).to_have_text(list(names))


def saved_games(page):
    return set(re.findall(r'href="(/g/\w+)', page.request.get("/games").text()))


def gather_the_first_class(teacher, tablets, cards):
    hanako, charlotte, taro, oliver = FIRST_CLASS
    code = start_hour(teacher, "3-A")
    expect_yet_to_come(teacher, *FIRST_CLASS)
    come_in(tablets[0], code, hanako, cards)

    tap_name(tablets[1], code, charlotte)
    tap_pictures(tablets[1], cards[charlotte].wrong_pictures)
    expect(tablets[1].get_by_text("Those are not your pictures.")).to_be_visible()
    expect_yet_to_come(teacher, charlotte, taro, oliver)
    tap_pictures(tablets[1], cards[charlotte].pictures)
    expect_seated(tablets[1], charlotte)

    tap_name(tablets[2], code, taro)
    tablets[2].get_by_role("button", name="Ask the teacher").click()
    number = tablets[2].locator("[data-number]").inner_text()
    teacher.get_by_role("button", name=f"{number} {taro}").click()
    expect_seated(tablets[2], taro)
    expect_yet_to_come(teacher, oliver)
    return code


def race(tablets, levels_cleared):
    """Those who clear none make one move. Everyone ends on a game's page."""
    for tablet, cleared in zip(tablets, levels_cleared, strict=True):
        wait_for_game(tablet, "Gate 1")
        for level in range(1, cleared + 1):
            clear(tablet, f"gate-{level:03}")
            wait_for_game(tablet, f"Gate {level + 1}")
        if not cleared:
            slide(tablet, solution("gate-001")[0])
        expect_all_sent(tablet)


@pytest.mark.long
def test_two_classes_share_four_tablets_and_every_pupil_keeps_what_is_theirs(visit, provoked):
    provoked.append("status of 403")  # the wrong pictures
    teacher, tablets = as_teacher(visit(reduced_motion="reduce")), [visit(**TABLET) for _ in range(4)]
    cards = make_class(teacher, "3-A", FIRST_CLASS) | make_class(teacher, "3-B", SECOND_CLASS)
    for tablet in tablets:
        tablet.goto("/who")

    hanako, charlotte, taro, oliver = FIRST_CLASS
    code = gather_the_first_class(teacher, tablets, cards)
    start_round(teacher, "rush-hour", levels="gate-1 gate-2 gate-3 gate-4")
    expect_yet_to_come(teacher, oliver)
    tap_name(tablets[3], code, oliver)
    tap_pictures(tablets[3], cards[oliver].pictures)
    expect_yet_to_come(teacher)
    race(tablets, (1, 3, 0, 2))
    expect_lines(teacher, "#leaders", f"1 {charlotte} ★ 9", f"2 {oliver} ★ 6", f"3 {hanako} ★ 3", f"4 {taro} ★ 0")
    end_round(teacher)
    totals = {
        charlotte: f"1 {charlotte} 4 points",
        oliver: f"2 {oliver} 3 points",
        hanako: f"3 {hanako} 2 points",
        taro: f"4 {taro} 1 point",
    }
    expect_lines(teacher, ".totals", *totals.values())
    for tablet in tablets:
        expect(tablet.locator(".podium")).to_be_visible()
    start(tablets[0], "gozigen")
    place(tablets[0], "L4")
    expect_all_sent(tablets[0])
    own_game = path_of(tablets[0])
    games = {name: saved_games(tablet) for name, tablet in zip(FIRST_CLASS, tablets, strict=True)}
    assert all(games.values()) and len(set().union(*games.values())) == sum(map(len, games.values()))
    end_hour(teacher, tablets)

    code = start_hour(teacher, "3-B")
    for name, tablet in zip(SECOND_CLASS, tablets, strict=True):
        come_in(tablet, code, name, cards)
        assert own_games(tablet) == 0
    expect(teacher.locator("#people h2")).to_have_text("Everyone has come.")
    start_round(teacher, "rush-hour", levels="gate-1 gate-2")
    race(tablets, (0, 0, 1, 0))
    expect(teacher.locator("#leaders li").first).to_have_text("1 Jack Evans ★ 3")
    end_hour(teacher, tablets)  # in the middle of the round

    code = start_hour(teacher, "3-A")
    expect_yet_to_come(teacher, *FIRST_CLASS)
    for name, tablet in zip((oliver, hanako, charlotte, taro), tablets, strict=True):
        come_in(tablet, code, name, cards)
        expect(tablet.locator(".totals [aria-current]")).to_have_text(totals[name])
        assert saved_games(tablet) == games[name]
    tablets[1].goto(own_game)
    expect_board(tablets[1], ply=1)
    place(tablets[1], "S0")


def test_a_pupil_who_signs_in_at_home_by_card_stays_when_the_class_closes(page, visit, provoked):
    provoked.append("status of 40[13]")
    room = post_class(as_teacher(page), FIRST_CLASS)
    name = FIRST_CLASS[0]
    card, home, tablet = cards_of(page, room)[name], visit("phone"), visit(**TABLET)
    home.goto(card.path)
    expect_playing(home, "Guest")
    home.get_by_role("button", name="Yes, it is mine").click()
    expect_playing(home, name)
    start(home, "gozigen")
    place(home, "L4")

    post_start(page, room)
    tablet.goto(card.path)
    tablet.get_by_role("button", name="No, it is the school's").click()
    expect_seated(tablet, name)
    assert own_games(tablet) == 1
    end_hour(page, [tablet])

    place(home, "S0")
    home.reload()
    expect_playing(home, name)
    expect_board(home, ply=2)


def test_a_pupil_signs_in_by_pictures_with_no_javascript(page, visit, provoked):
    provoked.append("status of 40[13]")
    room = post_class(as_teacher(page), FIRST_CLASS)
    name = FIRST_CLASS[1]
    card, tablet = cards_of(page, room)[name], visit("no-script")
    tablet.goto("/who")
    tap_name(tablet, post_start(page, room), name)
    tap_pictures(tablet, card.wrong_pictures)
    expect(tablet.get_by_text("Those are not your pictures.")).to_be_visible()
    tap_pictures(tablet, card.pictures)
    expect_seated(tablet, name)


MARGINS = dict.fromkeys(("top", "right", "bottom", "left"), "0.5in")
# The cards whose words do not fit.
SPILLS = """(cards) => cards.flatMap((card) => {
    const frame = card.getBoundingClientRect();
    const [words, code, address] = ["header > div", ".qr", ".address"].map(
        (part) => card.querySelector(part).getBoundingClientRect());
    const fits = words.top >= frame.top && words.bottom <= code.top + 1 && address.bottom <= frame.bottom;
    return fits && card.scrollWidth <= card.clientWidth ? [] : [card.dataset.name];
})"""


@pytest.mark.parametrize("pupils", [8, 9, 16])
def test_cards_print_eight_to_a_sheet(page, tmp_path, pupils):
    names = [f"{number}\t{'寿' * (MAX_LENGTH - 1)}{chr(ord('亜') + number)}" for number in range(1, pupils + 1)]
    assert len(cards_of(page, post_class(as_teacher(page), names, title="組" * LONGEST_TITLE))) == pupils
    for paper in ("A4", "Letter"):
        printed = page.pdf(format=paper, margin=MARGINS, path=tmp_path / f"{paper}.pdf")
        assert len(re.findall(rb"/Type /Page\b", printed)) == (1 if pupils <= 8 else 2), paper
    page.emulate_media(media="print")
    expect(page.locator(".masthead")).to_be_hidden()
    assert page.locator(".login-card").evaluate_all(SPILLS) == []


def add_player(page, name, picture):
    page.locator("#who").tap()
    page.get_by_role("link", name="New player").tap()
    page.get_by_role("radio", name=picture).check()
    page.get_by_label("Name").fill(name)
    page.get_by_role("button", name="Start playing").tap()
    expect_playing(page, name)


def switch_to(page, name):
    page.locator("#who").tap()
    page.get_by_role("button", name=name).tap()
    page.wait_for_url("/")
    expect_playing(page, name)


def test_a_family_switches_between_two_guests_on_a_phone(visit):
    phone = visit("phone", viewport={"width": 320, "height": 568})
    phone.goto("/")
    games, faces = {}, {}
    for name, picture in (("山田 はなこ", "frog"), ("Charlotte", "fox")):
        add_player(phone, name, picture)
        assert own_games(phone) == 0
        start(phone, "gozigen")
        place(phone, "L4")
        games[name], faces[name] = path_of(phone), phone.locator("#who use").get_attribute("href")
    assert len(set(faces.values())) == 2

    for name, game in games.items():
        switch_to(phone, name)
        assert saved_games(phone) == {game}
        phone.goto(game)
        place(phone, "S0")
        expect(phone.locator("#who use")).to_have_attribute("href", faces[name])
        expect(phone.locator("#who .avatar")).to_be_in_viewport(ratio=1)
        assert phone.locator("#who .name").evaluate("(name) => name.scrollWidth <= name.clientWidth")


def test_yui_on_taro_s_tablet_is_asked_and_gets_her_own_seat(page, visit, provoked):
    provoked.append("status of 4")
    code = open_room(page)
    tablet = join(visit(**TABLET), code, "Taro")
    tablet.goto(f"/join?code={code}")
    expect(tablet.get_by_role("radio", name="Taro")).not_to_be_checked()
    tablet.get_by_label("Your name in this room").fill("Yui")
    tablet.get_by_role("button", name="Join").click()
    expect(tablet.locator(".problem")).to_contain_text("Choose who you are.")
    expect(page.locator("#people .name")).to_have_text(["Taro"])

    tablet.get_by_role("radio", name="Someone else").check()
    tablet.get_by_role("button", name="Join").click()
    expect_seated(tablet, "Yui")
    expect(page.locator("#people .name")).to_have_text(["Taro", "Yui"])

    switch_to(tablet, "Taro")
    tablet.locator(".own-rooms a").click()
    expect_seated(tablet, "Taro")


# The names that cannot be read from the back of the room, each with the reason.
UNREADABLE = """(names) => names.flatMap((name) => {
    const faults = {
        small: Number.parseFloat(getComputedStyle(name).fontSize) < 24,
        "cut short": name.scrollWidth > name.clientWidth + 1,
        "out of view": name.getBoundingClientRect().bottom > innerHeight,
    };
    return Object.keys(faults).filter((fault) => faults[fault]).map((fault) => `${name.textContent}: ${fault}`);
})"""


def expect_readable(projector, selector, count):
    expect(projector.locator(selector)).to_have_count(count)
    assert projector.evaluate("scrollY") == 0
    assert projector.locator(selector).evaluate_all(UNREADABLE) == []
    for part in ("[data-code]", "#way-in .qr"):
        expect(projector.locator(part)).to_be_in_viewport(ratio=1)


def expect_start_in_view(projector):
    expect(projector.locator(".next-round .primary")).to_have_count(3)
    for button in projector.locator(".next-round .primary").all():
        expect(button).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("language", "names"), [("ja", JAPANESE_NAMES), ("en", ENGLISH_NAMES)], ids=["ja", "en"])
@pytest.mark.parametrize("teams", [0, 8])
def test_a_class_of_35_can_be_read_from_the_back(visit, friend, language, names, teams):
    projector = as_teacher(visit(locale=language, viewport={"width": 1366, "height": 768}, reduced_motion="reduce"))
    room = post_class(projector, names)
    cards = cards_of(projector, room).values()
    post(projector, f"{room}/teams", count=teams)
    code = post_start(projector, room)
    expect_readable(projector, ".register .name", 35)

    for card in cards:
        post_pictures(friend, code, card)
    expect_yet_to_come(projector)
    expect_readable(projector, ".register .name", 35)

    post(projector, f"{room}/rounds", game="rush-hour", levels="gate-001", seconds=1800)
    expect(projector.locator("#room")).to_have_attribute("data-phase", "playing")
    for card in cards:
        post_pictures(friend, code, card)
        game = post(friend, f"{room}/play")
        for move in solution("gate-001"):
            send(friend, game, "moves", move=move)
    expect_readable(projector, ".standings .name", 35)

    post(projector, f"{room}/end")
    expect_readable(projector, ".room-results .name", 35 + 3)
    expect(projector.locator(".totals")).to_be_in_viewport(ratio=1)
    expect_start_in_view(projector)

    post(projector, f"{room}/settings", top_five_only="on")
    expect_readable(projector, ".room-results .name", 5 + 3)
    expect_start_in_view(projector)


def test_spare_tablets_drop_the_names_when_the_hour_ends(visit):
    teacher, on_names, on_pictures = as_teacher(visit()), visit(**TABLET), visit(**TABLET)
    make_class(teacher, "3-C", FIRST_CLASS)
    code = start_hour(teacher, "3-C")
    for tablet in (on_names, on_pictures):
        tablet.goto(f"/join?code={code}")
    on_pictures.get_by_role("link", name=FIRST_CLASS[0]).click()
    on_pictures.locator("#picture-1").click()
    expect(on_pictures.get_by_text("Now your second picture")).to_be_visible()
    expect(on_names.locator("[data-pupil]")).to_have_count(len(FIRST_CLASS))
    end_hour(teacher, [on_names, on_pictures])
