"""What must hold after each step."""

from bs4 import BeautifulSoup
from hypothesis.stateful import invariant

from tests.site.many_browsers.model import RATINGS
from tests.visitor import Visitor


class Checks:
    def check_player(self, cookie, player):
        """Through a copy of the cookie, so that looking changes nothing at the browser."""
        self.onlooker.cookie = cookie
        response = self.onlooker.get("/my-data.json")
        assert response.status_code == 200
        data = response.json
        assert (data["name"] if data.get("account") else None) == player.name
        assert data.get("hidden", False) == player.hidden
        assert {each["level"]: each["at"] for each in data.get("spoilers", [])} == player.spoilers
        assert sorted(each["enteredAt"] for each in data.get("contests", [])) == sorted(player.entered.values())
        found = {f"/g/{game['id']}": game for game in data["games"]}
        assert sorted(found) == sorted(game.url for game in self.model.games_of(player))
        for game in self.model.games_of(player):
            stored = found[game.url]
            assert stored["sides"] == [f"P{seat}" for seat, each in enumerate(game.seats, 1) if each is player]
            assert stored["status"] == game.status
            assert len(stored["moveTimes"]) == game.moves
            if game.over:
                assert (stored["unranked"] is None) == game.ranked

    def spare_cookie_of(self, player):
        if not player.spare_cookie:
            device = Visitor(self.app.test_client())
            device.follow("/sign-in", name=player.name, password=player.password)
            player.spare_cookie = device.cookie
        return player.spare_cookie

    @invariant()
    def each_browser_has_its_player_and_their_games(self):
        for browser in self.browsers:
            self.check_player(browser.visitor.cookie, browser.player)

    @invariant()
    def those_who_are_away_keep_their_games(self):
        present = [browser.player for browser in self.browsers]
        for player in dict.fromkeys(player for game in self.model.games for player in game.seats):
            if player and player not in present:
                self.check_player(self.spare_cookie_of(player), player)

    @invariant()
    def leaderboards_agree_with_the_games(self):
        for board in self.model.boards:
            response = self.onlooker.get(board)
            assert response.status_code == 200
            table = response.text.partition('<table class="ranking">')[2]  # parsing whole pages would be slow
            rows = BeautifulSoup(table, "html.parser").select("[data-rank]")
            expected = self.model.leaderboard(board)
            assert [row.select_one("a.button")["href"] for row in rows] == [f"{g.url}/replay" for _, g in expected]
            for row, (player, _) in zip(rows, expected, strict=True):
                assert (None if row.select(".guest") else row.select_one(".name").string) == player.name
                if board == RATINGS:
                    assert row.select_one(".score").get_text().rstrip("?") == str(round(player.rating.rating))
