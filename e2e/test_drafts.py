"""What was typed or drawn is kept until it is saved, for its own player, and a refusal stands beside its control."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from e2e.console import owned_site
from e2e.line import held
from e2e.play import PASSWORD, post
from tests.samples import EASY

CHOSEN_FILE = {"name": "level.txt", "mimeType": "text/plain"}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def draw_car(page):
    for cell in (0, 1):
        page.locator(f"#pencil-{cell}").click()


def expect_cars(page, count):
    expect(page.locator(".lot .car")).to_have_count(count)


def expect_editor(page, cars):
    expect(page.locator("#sketch:not([inert]) #undo:not([aria-disabled])")).to_be_visible()
    expect_cars(page, cars)
    page.wait_for_load_state()


def kept(page):
    return page.evaluate("JSON.stringify([sessionStorage, localStorage])")


def test_the_drawing_and_its_history_outlast_a_tab_publishing_and_another_level(page):
    page.goto("/rush-hour/editor")
    draw_car(page)
    expect_cars(page, 2)
    for away, back in (("Gallery", "Make a level"), ("Publish", "Back to the editor")):
        follow(page, away)
        follow(page, back)
        expect_editor(page, cars=2)

    page.goto(f"/rush-hour/editor?board={EASY}", wait_until="commit")
    expect_editor(page, cars=3)
    for cars in (2, 1):
        press(page, "Undo")
        expect_cars(page, cars)


def test_publish_waits_for_the_last_stroke(visit, line):
    page = visit(base_url=line.url)
    page.goto("/rush-hour/editor")
    line.spoil(held)
    draw_car(page)
    follow(page, "Publish")
    line.mend()
    expect(page.get_by_label("Title")).to_be_visible()
    expect_cars(page, 2)


def test_a_pasted_level_outlasts_a_refusal_and_a_new_name_until_it_is_published(page, provoked):
    provoked.append("422")
    level = EASY.replace("CCC...", "CCC.xx")
    page.goto("/rush-hour/publish")
    page.locator("textarea").fill("no level")
    page.get_by_label("Title").fill("My jam")
    page.locator("[type=file]").set_input_files(CHOSEN_FILE | {"buffer": b"nor this"})
    press(page, "Publish")
    expect(page.locator("textarea")).to_have_value("nor this")
    page.locator("textarea").fill(level)

    follow(page, "Choose my name")
    page.locator("main [name=name]").fill(uuid4().hex[:12])
    press(page, "Save")
    expect(page.locator("textarea")).to_have_value(level)
    expect(page.get_by_label("Title")).to_have_value("My jam")

    press(page, "Publish")
    expect(page.locator("#level-title")).to_have_text("My jam")
    assert "draft" not in kept(page)


def test_the_next_player_finds_no_draft_and_none_holds_a_password(page):
    page.goto("/sign-in")
    page.get_by_label("Name").fill("Chika")
    page.get_by_label("Password").fill("a secret")
    assert "secret" not in kept(page)
    page.goto("/import")
    assert "Chika" not in kept(page)

    page.locator("textarea").fill("mine")
    page.goto("/rush-hour/editor")
    draw_car(page)
    expect_cars(page, 2)
    post(page, "/who", player="new")
    page.goto("/import")
    expect(page.locator("textarea")).to_be_empty()
    assert "draft" not in kept(page)


def test_saving_one_setting_keeps_the_other_but_a_draft_never_hides_a_newer_value(visit):
    with owned_site(visit, "Teacher", "Ann") as (page, _):
        page.goto("/admin/settings")
        page.get_by_label("The site's title").fill("Class 3-B")
        page.get_by_label("Time zone").select_option("Asia/Tokyo")
        press(page, "Save the title")
        expect(page.locator(".brand")).to_have_text("Class 3-B")
        expect(page.get_by_label("Time zone")).to_have_value("Asia/Tokyo")

        post(page, "/admin/settings/time-zone", zone="Europe/Paris")
        page.reload()
        expect(page.get_by_label("Time zone")).to_have_value("Europe/Paris")


def test_a_roster_is_kept_only_in_its_tab_and_until_the_pupils_are_added(visit, line):
    page = visit(base_url=line.url)
    post(page, "/sign-up", name=uuid4().hex[:12], password=PASSWORD)
    page.goto(post(page, "/rooms/new") + "/pupils")
    page.get_by_label("The name of the class").fill("3-B")
    page.locator("textarea").fill("Hanako")
    line.spoil(held)
    page.locator("#show-preview").click()
    assert "Hanako" not in page.evaluate("JSON.stringify(localStorage)")
    line.mend()
    expect(page.locator("#preview")).to_be_visible()
    page.reload()
    expect(page.locator("textarea")).to_have_value("Hanako")

    page.locator("#show-preview").click()
    with page.expect_navigation():
        page.locator("#add-pupils").click()
    assert "Hanako" not in kept(page)


@pytest.mark.parametrize("device", ["phone", "no-script"])
def test_a_wrong_password_is_refused_beside_its_field(visit, provoked, device):
    provoked.append("status of 4")
    page = visit(device, viewport={"width": 375, "height": 553})
    post(page, "/sign-up", name=uuid4().hex[:12], password=PASSWORD)
    page.goto("/profile")
    page.get_by_text("Change my password").click()
    page.get_by_label("Current password").fill("not this one")
    page.get_by_label("New password").fill(PASSWORD)
    page.get_by_label("New password").press("Enter")
    expect(page.locator(".problem")).to_be_in_viewport()
    expect(page.get_by_label("Current password")).to_be_in_viewport()


def test_a_setting_of_the_editor_and_a_small_form_are_refused_beside_their_controls(visit, provoked):
    provoked.append("422")
    page = visit("phone")
    page.goto(f"/rush-hour/editor?board={'.' * 30}XX....")  # the red car would be cut off
    page.get_by_label("Size").select_option(index=0)
    expect(page.locator(".problem")).to_be_in_viewport()
    expect(page.get_by_label("Size")).to_be_in_viewport()

    page.goto(post(page, "/rooms/new"))
    follow(page, "Players and settings")
    page.get_by_label("The name of the room").fill("long " * 50)
    press(page, "Save")
    expect(page.locator(".renaming .problem")).to_be_in_viewport()


def test_too_much_text_is_not_sent_and_a_proxy_s_refusal_holds_nothing_up(visit, line, provoked):
    provoked.append("413")
    page = visit(base_url=line.url)
    page.goto("/import")
    line.spoil(lambda exchange: exchange.answer_instead(413))
    page.locator("textarea").evaluate("(box) => { box.hidden = true; box.value = 'x'.repeat(2_200_000); }")
    page.locator("textarea").evaluate("(box) => { box.form.requestSubmit(); box.value = ''; box.hidden = false; }")
    expect(page.get_by_text("That text is too large")).to_be_visible()
    assert not line.troubled.is_set()

    page.locator("textarea").fill("too much for this proxy")
    press(page, "Import")
    expect(page.locator(".problem")).to_contain_text("too large")
    expect(page.locator("textarea")).to_have_value("too much for this proxy")
    assert "outbox" not in kept(page)

    page.set_input_files("[type=file]", {"name": "a.json", "mimeType": "text/plain", "buffer": b"x" * 2_000_000})
    press(page, "Import")
    expect(page.locator(".problem")).to_contain_text("That file is too large")


def test_play_on_a_drawing_with_no_solution_is_refused_beside_the_button(visit, provoked):
    provoked.append("status of 422")
    page = visit("phone")
    page.goto(f"/rush-hour/editor?board={'o' * 12}AAooBB{'o' * 18}")
    form = page.locator("form[action='/rush-hour/new']")
    expect(page.get_by_text("no solution")).to_be_visible()
    form.get_by_role("button").click()
    expect(form.locator(".problem")).to_contain_text("no solution")
