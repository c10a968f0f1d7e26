"""Actions that make a class, sign its pupils in, and release or delete them."""

from dataclasses import replace

from tests.site.many_browsers.actions import Actions, action
from tests.site.many_browsers.model import MOST_WRONG_TRIES, ROSTER_NAME, Card, Room
from tests.site.many_browsers.situations import reach
from tests.visitor import MINUTE, soup

MOST_CLASSES = 2
MOST_PUPILS = 5  # in all classes, so that several things happen to each


class Classes(Actions):
    def pupils(self):
        return self.model.pupils

    def any_pupil(self):
        return self.rather([browser.player for browser in self.pupils_browsers()], self.pupils())

    def page_of(self, player):
        return f"{player.pupil.room.url}/pupils/{player.pupil.card.pupil_id}"

    def read_cards(self, browser, room):
        """The host gets a way into each pupil who has no account, and into nobody else."""
        shown = soup(browser.get(f"{room.url}/cards")).select("[data-card]")
        assert [each["data-name"] for each in shown] == [room.seats[player].name for player in room.pupils]
        for each, player in zip(shown, room.pupils, strict=True):
            card = Card(each["data-pupil"], each["data-pictures"], each["data-card"])
            player.pupil.card = player.pupil.card or card
            assert card == player.pupil.card

    # What a host does.

    @action(12, needs=lambda self: len(self.model.classes) < MOST_CLASSES and len(self.pupils()) < MOST_PUPILS - 1)
    def make_a_class(self):
        browser = self.rather(self.accounts_browsers(), self.browsers)
        names = [self.new_name(ROSTER_NAME) for _ in range(2)]
        if not browser.player.name:
            reach("a roster is refused to a host with no account")
            self.post(browser, "/classes/new", 403, names="\n".join(names))
            return
        url = self.post(browser, "/classes/new", names="\n".join(names)).removesuffix("/pupils")
        room = Room(url, [browser.player])
        self.model.rooms.append(room)
        self.model.add_pupils(room, names)
        self.read_cards(browser, room)
        if self.chance(0.7):
            self.reopen(room)
        if self.chance(0.25):
            self.change_whether_tablets_are_shared(room)

    @action(3, needs=lambda self: self.model.rooms and len(self.pupils()) < MOST_PUPILS)
    def add_a_pupil(self):
        room = self.rather([room for room in self.model.rooms if not room.is_class], self.model.rooms)
        browser, name = self.hosts_browser(room), self.new_name(ROSTER_NAME)
        if not browser.player.name:
            reach("a roster is refused to a host with no account")
            self.post(browser, f"{room.url}/pupils", 403, names=name)
            return
        if room.seats and not room.is_class:
            reach("a room with members becomes a class")
        self.post(browser, f"{room.url}/pupils", names=name)
        self.model.add_pupils(room, [name])
        self.read_cards(browser, room)

    def change_whether_tablets_are_shared(self, room):
        room.shared_tablets = not room.shared_tablets
        switch = "on" if room.shared_tablets else "off"
        self.post(self.hosts_browser(room), f"{room.url}/settings", shared_tablets=switch, next=room.url)

    @action(3, needs=pupils)
    def replace_cards(self):
        player = self.any_pupil()
        room, everyones = player.pupil.room, self.chance(0.3)
        browser = self.hosts_browser(room)
        fields = {} if everyones else {"pupil": player.pupil.card.pupil_id}
        self.post(browser, f"{room.url}/cards", **fields)
        old_card = player.pupil.card
        for each in room.pupils if everyones else [player]:
            if each.sign_ins:
                reach("a new card ends a sign-in")
            self.model.replace_card(each)
        self.read_cards(browser, room)
        if room.is_open:
            reach("pictures are refused", "replaced")
            browser = self.any_browser()
            self.post_pictures(browser, room, old_card, 403)
            player.pupil.count_wrong_try(browser, self.clock.now)

    @action(2, needs=pupils)
    def release_or_hold_a_pupil(self):
        self.release_or_hold(self.any_pupil())

    def release_or_hold(self, player):
        pupil = player.pupil
        pupil.released = not pupil.released
        switch = "on" if pupil.released else "off"
        self.post(self.hosts_browser(pupil.room), self.page_of(player), released=switch, next=pupil.room.url)

    @action(2, needs=pupils)
    def delete_a_pupil(self):
        player = self.any_pupil()
        room = player.pupil.room
        self.post(self.hosts_browser(room), f"{self.page_of(player)}/delete")
        reach("a pupil is deleted", "signed in" if player.sign_ins else "away")
        self.model.erase(player)

    def others_pupils(self):
        return [(room, player) for room in self.model.rooms for player in self.pupils() if player not in room.pupils]

    @action(1, needs=others_pupils)
    def name_a_pupil_of_another_class(self):
        room, player = self.dice.choice(self.others_pupils())
        browser, card = self.hosts_browser(room), player.pupil.card
        self.post(browser, f"{room.url}/cards", 422, pupil=card.pupil_id)
        self.post(browser, f"{room.url}/pupils/{card.pupil_id}", 422, released="on")
        self.post(browser, f"{room.url}/pupils/{card.pupil_id}/delete", 422)
        if room.is_open:
            self.post_pictures(browser, room, card, 422)

    # What a pupil does.

    def use_card(self, browser, player):
        own_device, url = self.chance(0.4), player.pupil.card.url
        reach("a card is used", "open" if player.pupil.room.is_open else "closed")
        assert browser.get(url).status_code == 200
        self.check_player(browser.visitor.cookie, browser.player)  # opening its address signs nobody in
        self.post(browser, url, **({"own_device": "on"} if own_device else {}))
        self.begin_sign_in(browser, player, own_device=own_device)

    @action(6, needs=pupils)
    def sign_in_by_card(self):
        browser = self.any_browser()
        self.use_card(browser, self.dice.choice(self.pupils()))
        if self.chance(0.5):
            self.clear(browser, self.start(browser))

    def post_pictures(self, browser, room, card, status):
        return self.post(browser, "/join", status, code=room.code, pupil=card.pupil_id, pictures=card.pictures)

    def pupils_of_open_classes(self):
        return [player for player in self.pupils() if player.pupil.room.is_open]

    @action(9, needs=pupils_of_open_classes)
    def sign_in_by_pictures(self):
        players = self.pupils_of_open_classes()
        browser, player = self.any_browser(), self.rather([each for each in players if each.pupil.wrong_tries], players)
        pupil, room = player.pupil, player.pupil.room
        in_wrong_order = replace(pupil.card, pictures=" ".join(reversed(pupil.card.pictures.split())))
        for _ in range(self.dice.choice([0, 0, 1, MOST_WRONG_TRIES - 1, MOST_WRONG_TRIES])):
            reach("pictures are refused", "wrong")
            self.post_pictures(browser, room, in_wrong_order, 403)
            pupil.count_wrong_try(browser, self.clock.now)
        if self.chance(0.2):
            self.clock.now += MINUTE
        if pupil.shut:
            reach("pictures are refused", "shut")
            self.post_pictures(browser, room, pupil.card, 403)
            return
        assert self.post_pictures(browser, room, pupil.card, 303) == room.url
        reach("pictures sign a pupil in", "after wrong tries" if pupil.wrong_tries else "at once")
        pupil.forgive(browser, self.clock.now)
        self.begin_sign_in(browser, player)

    @action(20, needs=lambda self: any(player.pupil.shut for player in self.pupils()))
    def open_shut_pictures(self):
        player = self.dice.choice([player for player in self.pupils() if player.pupil.shut])
        room = player.pupil.room
        self.post(self.hosts_browser(room), self.page_of(player), open_pictures="on", next=room.url)
        player.pupil.wrong_tries = []

    @action(3, needs=lambda self: self.model.void_cards)
    def use_the_void_cards(self):
        browser = self.any_browser()
        for card, why in self.model.void_cards:
            reach("a void card is refused", why)
            self.post(browser, card.url, 404, own_device="on")

    @action(8, needs=pupils)
    def try_to_stop_being_a_pupil(self):
        """It works only for a pupil who has been released."""
        player = self.any_pupil()
        if player.held and self.chance(0.4):
            self.release_or_hold(player)
        browser, room, card = self.browser_of(player), player.pupil.room, player.pupil.card
        way = self.dice.choice(["sign up", "sign up", "merge", "merge", "erase"])
        if way == "sign up":
            self.sign_up_as(browser, self.new_name("Account"), keep=self.chance(0.8))
        elif way == "merge":
            self.sign_in_as(browser, self.dice.choice(list(self.model.accounts.values())), bring=True)
        else:
            self.erase_at(browser)
        if room.is_open and not player.pupil:
            reach("pictures are refused", "no longer a pupil")
            self.post_pictures(self.any_browser(), room, card, 422)
