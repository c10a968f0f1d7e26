"""Teams, the class's goal and a discarded round, in a browser."""

from playwright.sync_api import expect

from e2e.play import post
from e2e.rooms import clear, confirm, end_round, join, open_room, start_round, wait_for_game


def test_a_host_draws_teams_moves_two_players_and_runs_a_race(visit, friend):
    host = visit()
    code = open_room(host)
    ann = join(visit(), code, "Ann")
    post(friend, "/join", code=code, name="Ben")
    host.locator("#to-teams").click()
    host.get_by_role("button", name="3", exact=True).click()
    expect(ann.locator("#own-team")).to_be_visible()

    host.get_by_text("Ann", exact=True).click()
    post(friend, "/join", code=code, name="Cho", **{"as": "new"})
    expect(host.locator("#team-3 .name")).to_have_text(["Cho"])
    expect(host.get_by_label("Ann")).to_be_checked()  # although the page has followed the room meanwhile
    host.get_by_text("Ben", exact=True).click()
    with host.expect_navigation():
        host.get_by_role("button", name="Leaves").click()
    expect(host.locator("#team-3 .name")).to_have_text(["Ann", "Ben", "Cho"])
    expect(ann.locator("#own-team")).to_contain_text("Leaves")

    host.get_by_role("link", name="Back to the room").click()
    start_round(host, "rush-hour", levels="gate-001")
    wait_for_game(ann, "Round 1")
    clear(ann, "gate-001")
    expect(host.locator(".team-standings li").first).to_have_text("1 Leaves 3")
    end_round(host)
    expect(ann.locator(".team-standings [aria-current]")).to_have_text("1 Leaves 3", timeout=30_000)

    host.get_by_role("link", name="Replays").click()
    confirm(host, host.locator("#discard"))
    expect(host.locator("#people")).to_be_visible()
    expect(ann.locator(".room-results")).to_have_count(0)


def test_the_class_fills_one_bar(visit):
    host = visit()
    ann = join(visit(), open_room(host), "Ann")
    start_round(host, "rush-hour", levels="gate-001", goal="10")
    wait_for_game(ann, "Round 1")
    clear(ann, "gate-001")
    expect(host.locator("#goal progress")).to_have_attribute("value", "3")
    end_round(host)
    expect(ann.locator("#goal")).to_contain_text("★ 3 / 10", timeout=30_000)
    for page in (host, ann):
        expect(page.locator("[data-rank]")).to_have_count(0)
