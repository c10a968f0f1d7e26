"""What must hold after each step."""

import re

from bs4 import BeautifulSoup

from tests.site.many_browsers.model import RATINGS, ROSTER_NAME, Player, Seat
from tests.site.many_browsers.situations import reach
from tests.visitor import Visitor


def parse_from(start, response):
    """Parses only the part of the page that follows `start`, since whole pages would be slow."""
    assert response.status_code == 200
    return BeautifulSoup(response.text.partition(start)[2], "html.parser")


class Checks:
    def check_everything(self):
        self.each_browser_has_its_player_and_their_things()
        self.each_browser_lists_its_guests()
        self.those_who_are_away_keep_their_things()
        self.old_cookies_open_only_their_players()
        self.spare_sign_ins_end_with_the_others()
        self.codes_lead_to_the_names_of_open_classes()
        self.leaderboards_agree_with_the_games()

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
        self.check_identity(data, player)
        self.check_rooms(data, player)
        self.check_games(data, player)

    def check_identity(self, data, player):
        """A made-up name tells apart two players who have the same things."""
        assert ("generatedName" in data) == player.stored
        player.made_up_name = player.made_up_name or data.get("generatedName")
        assert data.get("generatedName") == player.made_up_name
        assert data.get("name") == (player.name or player.guest_name or player.made_up_name)
        assert bool(data.get("pupil")) == bool(player.pupil)
        if pupil := player.pupil:
            assert f"/r/{data['pupil']['class']}" == pupil.room.url
            assert data["pupil"]["released"] == pupil.released
            assert data["pupil"]["wrongTriesAt"] == [at for _browser, at in pupil.wrong_tries]

    def check_rooms(self, data, player):
        found = {f"/r/{room['id']}": room for room in data.get("rooms", [])}
        assert sorted(found) == sorted(room.url for room in self.model.rooms_of(player))
        for room in self.model.rooms_of(player):
            stored = found[room.url]
            assert stored["class"] == room.is_class
            assert stored["host"] == (player in room.hosts)
            assert stored.get("pupils") == (len(room.pupils) if player in room.hosts else None)
            seat = stored["name"] and Seat(stored["name"], stored["onRoster"], stored["removed"])
            assert seat == room.seats.get(player)

    def check_games(self, data, player):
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
            if player.pupil:
                device.follow(player.pupil.card.url, own_device="on")
            else:
                device.follow("/sign-in", name=player.name, password=player.password)
            player.spare_cookie = device.cookie
            self.spare_sign_ins[device.cookie] = player
        return player.spare_cookie

    def faces_shown_to(self, cookie):
        self.onlooker.cookie = cookie
        return parse_from("<main", self.onlooker.get("/who")).select("[data-player]")

    def id_of(self, guest):
        if not guest.id:
            faces = self.faces_shown_to(guest.spare_cookie)
            (guest.id,) = [face["data-player"] for face in faces if face.has_attr("aria-current")]
        return guest.id

    def each_browser_has_its_player_and_their_things(self):
        for browser in self.browsers:
            self.check_player(browser.visitor.cookie, browser.player)

    def each_browser_lists_its_guests(self):
        for browser in self.browsers:
            faces = self.faces_shown_to(browser.visitor.cookie)
            assert sorted(face["data-player"] for face in faces) == sorted(map(self.id_of, browser.listed_guests))
            names = {face["data-player"]: face.select_one(".name").string for face in faces}
            for guest in browser.listed_guests:
                if guest.guest_name:
                    assert names[guest.id] == guest.guest_name

    def those_who_are_away_keep_their_things(self):
        present = [browser.player for browser in self.browsers]
        guests = [guest for browser in self.browsers for guest in browser.listed_guests]
        for player in [*self.model.accounts.values(), *self.model.pupils, *guests]:
            if player not in present:
                self.check_player(self.spare_cookie_of(player), player)

    def old_cookies_open_only_their_players(self):
        """To save time, a cookie is tried when it is put aside and whenever the model changes whom it opens."""
        for value, cookie in self.old_cookies():
            meaning = value, cookie.player, cookie.player.stored
            if meaning not in self.cookies_tried:
                self.cookies_tried.add(meaning)
                self.check_player(value, cookie.player)

    def no_old_cookie_has_come_to_open_someone_else(self):
        for value, cookie in self.old_cookies():
            self.check_player(value, cookie.player)

    def old_cookies(self):
        return [copy for browser in self.browsers for copy in browser.old_cookies]

    def spare_sign_ins_end_with_the_others(self):
        """A pupil's own device, for one, must not open the account that they have just made elsewhere."""
        for value, player in list(self.spare_sign_ins.items()):
            if player.spare_cookie != value:
                self.check_player(value, Player())
                del self.spare_sign_ins[value]

    def codes_lead_to_the_names_of_open_classes(self):
        for room in self.model.classes:
            if room.code:
                response = self.stranger.get("/join", query_string={"code": room.code})
                assert response.status_code == (200 if room.is_open else 404)
                shown = room.pupils if room.is_open else []
                assert re.findall(f"{ROSTER_NAME}-[0-9]+", response.text) == [room.seats[each].name for each in shown]

    def leaderboards_agree_with_the_games(self):
        for board in self.model.boards:
            response = self.stranger.get(board)
            assert ROSTER_NAME not in response.text
            rows = parse_from('<table class="ranking">', response).select("[data-rank]")
            expected = self.model.leaderboard(board)
            assert [row.select_one("a.button")["href"] for row in rows] == [f"{g.url}/replay" for _, g in expected]
            for row, (player, _) in zip(rows, expected, strict=True):
                assert (None if row.select(".guest") else row.select_one(".name").string) == player.name
                if player.pupil:
                    reach("a pupil is on a leaderboard")
                    assert player.made_up_name in row.get_text()
                if board == RATINGS:
                    assert row.select_one(".score").get_text().rstrip("?") == str(round(player.rating.rating))
