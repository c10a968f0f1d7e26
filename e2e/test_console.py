"""A teacher does each of the console's jobs."""

import pytest
from playwright.sync_api import expect

from e2e.console import owned_site
from e2e.play import PASSWORD, post


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_tab(page, name):
    page.locator(".tabs").get_by_role("link", name=name).click()
    expect(page.locator(".tabs [aria-current]")).to_have_text(name)


def remove(page, what):
    press(page, f"Remove the {what}")
    press(page, "Yes, remove")
    expect(page.locator(".flash")).to_have_text(f"The {what} has been removed.")


@pytest.mark.parametrize("device", ["phone", "no-script"])
def test_looking_after_players(visit, device):
    with owned_site(visit, "Teacher", "rude", device=device) as (page, pupil):
        page.goto("/profile")
        page.get_by_role("link", name="Owner's console").click()
        expect(page.locator("#on-now .name")).to_have_text("rude")
        expect(page.locator("#games-today")).to_have_text("1")
        expect(page.locator("#disk-used")).to_contain_text("MB")
        expect(page.locator("#errors")).to_contain_text("Nothing has gone wrong")

        for tab, what in (("Published levels", "level"), ("Rooms", "room")):
            open_tab(page, tab)
            remove(page, what)
            expect(page.locator(".empty")).to_be_visible()

        open_tab(page, "Players and results")
        page.get_by_role("searchbox").fill("RUD")
        press(page, "Find")
        expect(page.locator(".people a")).to_have_count(1)
        page.locator(".people a").click()
        page.get_by_label("Their name").fill("Ann")
        press(page, "Rename the player")
        expect(page.locator("h2 .name")).to_have_text("Ann")
        press(page, "Hide the player")
        expect(page.locator("#results li")).to_have_count(0)
        press(page, "Show the player again")
        remove(page, "result")

        press(page, "Reset the password")
        page.get_by_role("button", name="Yes, reset it").click(click_count=2 if device == "phone" else 1)
        assert post(pupil, "/sign-in", name="Ann", password=page.locator("#new-password").inner_text()) == "/profile"
        page.get_by_role("link", name="Back to the player").click()
        remove(page, "player")
        expect(page.locator(".people .name")).to_have_text("Teacher")

        open_tab(page, "Log")
        expect(page.locator("#log .quiet", has_text="Teacher")).to_have_count(8)


def test_setting_up_the_site_and_backing_it_up(visit):
    with owned_site(visit, "Teacher", "rude") as (page, pupil):
        pupil.goto(post(pupil, "/gozigen/new", opponent="anyone", clock="3+2"))
        page.goto("/admin/settings")
        page.get_by_label("The site's title").fill("Class 3-B")
        press(page, "Save the title")
        expect(page.locator(".brand")).to_have_text("Class 3-B")
        page.get_by_label("Time zone").select_option("Pacific/Auckland")
        with page.expect_navigation():
            press(page, "Save the time zone")
        expect(page.locator("option[selected]")).to_have_text("Pacific/Auckland")

        press(page, "Turn off Play anyone")
        expect(page.locator("#pairing")).to_contain_text("never paired")
        expect(pupil.locator("#board")).to_contain_text("turned off Play anyone")
        press(page, "Use made-up names only")
        expect(page.locator("#names")).to_contain_text("Everyone has a made-up name")
        pupil.goto("/profile")
        expect(pupil.locator("#sign-in-name")).to_contain_text("rude")

        open_tab(page, "Backup")
        page.get_by_label("Your password").fill(PASSWORD)
        with page.expect_download() as saved:
            press(page, "Download a backup")
        assert saved.value.path().read_bytes().startswith(b"SQLite format 3")
        expect(page.get_by_label("Your password")).to_have_value("")
