"""Actions that open, join, close and delete rooms, classes among them."""

import re

from tests.site.many_browsers.actions import Actions, action
from tests.site.many_browsers.model import Player, Room, Seat
from tests.site.many_browsers.situations import reach
from tests.visitor import MINUTE
from webapp.rooms.hosting import close_idle

CLASS_IDLE_FOR = 120 * MINUTE
MOST_ROOMS = 4  # so that several things happen to each


class Rooms(Actions):
    def open_rooms(self):
        return [room for room in self.model.rooms if room.is_open]

    def closed_rooms(self):
        return [room for room in self.model.rooms if not room.is_open]

    def any_room_of(self, rooms):
        """Favours a class with a pupil at a browser, where there is most to go wrong."""
        in_use = [browser.player.pupil.room for browser in self.pupils_browsers()]
        return self.rather([room for room in rooms if room in in_use], rooms)

    def browser_of(self, player):
        """Returns a browser at which the player is. One who is away comes with their own proof."""
        if present := [browser for browser in self.browsers if browser.player is player]:
            return self.dice.choice(present)
        if player.kind == "guest":
            (browser,) = [browser for browser in self.browsers if player in browser.guests]
            self.switch_to(browser, player)
            return browser
        browser = self.dice.choice([each for each in self.browsers if not each.player.pupil] or self.browsers)
        if player.pupil:
            self.use_card(browser, player)
        else:
            self.sign_in_as(browser, player)
        return browser

    def hosts_browser(self, room):
        return self.browser_of(self.dice.choice(room.hosts))

    def read_code(self, browser, room):
        screen = browser.get(room.url).text
        assert not any(player.pupil.card.url in screen for player in room.pupils)
        room.code, room.is_open = re.search('data-code="([0-9]{6})"', screen)[1], True

    # Hosting.

    @action(7, needs=lambda self: len(self.model.rooms) < MOST_ROOMS)
    def open_a_room(self):
        browser = self.any_browser()
        reach("a room is opened", browser.player.kind)
        room = Room(self.post(browser, "/rooms/new"), [browser.player])
        browser.player.stored = True
        self.model.rooms.append(room)
        self.read_code(browser, room)

    @action(3, needs=open_rooms)
    def add_a_host(self):
        """Everyone who is not a host tries the link, and it works once."""
        room = self.dice.choice(self.open_rooms())
        host = self.hosts_browser(room)
        self.post(host, f"{room.url}/host-link", next=room.url)
        link = re.search(rf"{room.url}/host/[\w-]+", host.get(f"{room.url}/controls").text)[0]
        is_used = False
        for browser in self.dice.sample(self.browsers, len(self.browsers)):
            if browser.player in room.hosts:
                continue
            if is_used or (room.is_class and not browser.player.name):
                reach("a host's link is refused", "used" if is_used else "no account")
                self.post(browser, link, 403)
            else:
                self.post(browser, link)
                room.hosts.append(browser.player)
                browser.player.stored = is_used = True

    @action(6, needs=open_rooms)
    def close_a_room(self):
        room = self.any_room_of(self.open_rooms())
        for player in room.pupils[:2]:
            self.browser_of(player)
        self.post(self.hosts_browser(room), f"{room.url}/close")
        self.model.close(room)

    @action(6, needs=closed_rooms)
    def reopen_a_room(self):
        self.reopen(self.dice.choice(self.closed_rooms()))

    def reopen(self, room):
        browser = self.hosts_browser(room)
        self.post(browser, f"{room.url}/reopen")
        self.read_code(browser, room)

    @action(1, needs=lambda self: any(room.is_open for room in self.model.classes))
    def leave_the_classes_idle(self):
        self.leave_idle(CLASS_IDLE_FOR, self.model.classes)

    def leave_idle(self, milliseconds, rooms_that_close):
        self.clock.now += milliseconds + 1
        close_idle(self.site)
        for room in rooms_that_close:
            if room.is_open:
                reach("closed for lack of use", room.kind)
                self.model.close(room)

    @action(2, needs=lambda self: self.model.rooms)
    def delete_a_room(self):
        room = self.any_room_of(self.model.rooms)
        self.post(self.hosts_browser(room), f"{room.url}/delete")
        reach("deleted by a host", room.kind)
        self.model.delete_room(room)

    @action(2, needs=lambda self: self.model.rooms)
    def erase_a_host(self):
        self.erase_at(self.hosts_browser(self.any_room_of(self.model.rooms)))

    def hosts_forms(self, room):
        """Returns one of each kind, filled in so that it would work on a host's page."""
        forms = {f"{room.url}/{order}": {} for order in ("close", "reopen", "host-link", "cards", "delete")}
        forms[f"{room.url}/pupils"] = {"names": "Dai"}
        for player in room.pupils[:1]:
            forms[self.page_of(player)] = {"released": "off" if player.pupil.released else "on"}
            forms[f"{self.page_of(player)}/delete"] = {}
        return forms

    def outsiders(self):
        return [(each, room) for each in self.browsers for room in self.model.rooms if each.player not in room.hosts]

    @action(2, needs=outsiders)
    def act_as_a_host_without_being_one(self):
        browser, room = self.dice.choice(self.outsiders())
        reach("a host's forms are refused", browser.player.kind)
        for url, fields in self.hosts_forms(room).items():
            self.post(browser, url, 403, **fields)
        for page in ("cards", "pupils", "controls"):
            assert browser.get(f"{room.url}/{page}").status_code == 403
        seat = room.seats.get(browser.player)
        assert browser.get(room.url).status_code == (200 if seat and not seat.removed else 403)

    # Joining by name.

    @action(7, needs=open_rooms)
    def join_by_name(self):
        room = self.rather([room for room in self.open_rooms() if not room.is_class], self.open_rooms())
        for _ in range(3):
            members = [browser for browser in self.browsers if browser.player in room.seats]
            self.type_a_name(self.rather(members, self.browsers), room)

    def type_a_name(self, browser, room):
        answer = self.dice.choice([None, None, "same", "new"])
        player = Player() if answer == "new" else browser.player
        seat = room.seats.get(player)
        name = seat.name if seat and self.chance(0.2) else self.new_name("Member")
        fields = {"code": room.code, "name": name} | ({"as": answer} if answer else {})
        renames = bool(seat and seat.name != name)
        if not room.takes_name_of(player):
            reach("joining by name", "refused by a class")
            self.post(browser, "/join", 403, **fields)
        elif renames and not answer:
            reach("joining by name", "asked who it is")
            self.post(browser, "/join", 409, **fields)
        elif renames and seat.on_roster:
            reach("joining by name", "a roster's name stays")
            self.post(browser, "/join", 403, **fields)
        else:
            reach("joining by name", "as a new player" if answer == "new" else "renamed" if renames else "plain")
            assert self.post(browser, "/join", **fields) == room.url
            room.seats[player] = Seat(name, on_roster=bool(seat and seat.on_roster))
            player.stored = True
            if answer == "new":
                self.change_to_guest(browser, player)

    @action(2, needs=lambda self: any(room.code for room in self.closed_rooms()))
    def join_a_closed_room(self):
        room = self.dice.choice([room for room in self.closed_rooms() if room.code])
        browser = self.any_browser()
        self.post(browser, "/join", 404, code=room.code, name="Dai", **{"as": "new"})
        for player in room.pupils[:1]:
            reach("pictures are refused", "the class is closed")
            self.post_pictures(browser, room, player.pupil.card, 404)
