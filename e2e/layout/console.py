"""The owner's console, with names and a title as wide as they can be."""

from e2e.classes import post_class
from e2e.console import owned_site
from e2e.layout.measuring import Stop
from e2e.layout.steps import at, long_name, opened
from e2e.play import post


def tour(visit):
    name = long_name()
    with owned_site(visit, long_name(), name) as (page, _pupil):
        post(page, "/admin/settings/title", title="寿" * 30)
        post(page, "/admin/settings/names", generated_names_only="on")
        for url in ("/profile", "/admin", "/admin/levels", "/admin/rooms", "/admin/settings", "/admin/backup"):
            yield at(page, url)
        yield at(page, "/admin/players?q=nobody")
        yield at(page, "/admin/players")
        yield at(page, page.locator(".people a", has_text=name).get_attribute("href"), "a player")
        with opened(page, "remove-player-cost"):
            yield Stop("a question", page)
        page.locator("#reset").click()
        page.locator("#reset-cost .danger").click()
        page.wait_for_selector("#new-password")
        yield Stop("a new password", page)
        yield at(page, "/admin/log")
        post_class(page, [on_roster := long_name()], title=long_name())
        yield at(page, "/admin/rooms", "rooms, with a class")
        yield at(page, f"/admin/players?q={on_roster}", "players, with a pupil")
        yield at(page, page.locator(".people a", has_text=on_roster).get_attribute("href"), "a pupil")
