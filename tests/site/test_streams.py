import asyncio
import math
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing

import pytest

from webapp.live import streams, topics
from webapp.web.context import LONG_BODY


def first_change(stream):
    async def wait_for_it():
        return await asyncio.wait_for(stream.next(), 0.2)

    # In a thread, since Playwright leaves an event loop running in this one.
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, wait_for_it()).result()


@pytest.fixture
def topic(me, other):
    return topics.of_game(me.invite(other).removeprefix("/g/"))


def test_waiting_streams_hold_no_database_connection(site, topic):
    opened = [site.streams.open({topic: -1}) for _ in range(3)]
    assert all(first_change(stream).topic == topic for stream in opened)
    assert site.database.engine.pool.checkedout() == 0


def test_a_change_wakes_only_the_streams_of_its_topic(site, me, topic):
    mine, elsewhere = site.streams.open({topic: -1}), site.streams.open({"game/elsewhere": 0})
    before = first_change(mine).version
    me.play(topic.replace("game", "/g"), "L4")
    site.streams.relay()
    assert first_change(mine).version > before
    with pytest.raises(TimeoutError):
        first_change(elsewhere)


def test_a_stream_that_would_not_hear_of_a_change_does_not_say_that_it_is_alive(site, monkeypatch):
    monkeypatch.setattr(streams, "HEARTBEAT", 0.01)
    stream = site.streams.open({"game/quiet": 0})
    site.streams.relay()
    assert first_change(stream) == streams.Heartbeat(0.01)
    monkeypatch.setattr(streams, "_DEAF_AFTER", 0)
    with pytest.raises(TimeoutError):
        first_change(stream)


@pytest.mark.parametrize("is_busy", [False, True])
def test_a_heartbeat_says_whether_the_site_is_busy(site, me, monkeypatch, is_busy):
    monkeypatch.setattr(streams, "HEARTBEAT", 0.01)
    monkeypatch.setattr(streams, "_DEAF_AFTER", math.inf)
    site.is_busy, bodies = lambda: is_busy, []
    me.client.get("/events?topic=game/quiet", environ_overrides={LONG_BODY: bodies})

    async def heartbeat():
        async with aclosing(bodies[0].chunks) as chunks:
            _retry, _version, third = [await anext(chunks) for _ in range(3)]
        return third

    with ThreadPoolExecutor(1) as pool:  # since a browser test may have left a loop running in this thread
        events = re.findall(rb"event: (\w+)", pool.submit(asyncio.run, heartbeat()).result())
    assert events == [b"busy"] * is_busy + [b"alive"]


def test_with_very_many_streams_each_is_told_that_its_next_heartbeat_comes_later(site, monkeypatch):
    monkeypatch.setattr(streams, "HEARTBEAT", 0.01)
    monkeypatch.setattr(streams, "_MOST_HEARTBEATS", 2)
    opened = [site.streams.open({"game/quiet": 0}) for _ in range(6)]
    site.streams.relay()
    assert first_change(opened[0]).next_in == 3


def test_past_the_limit_a_stream_is_refused_and_pages_still_load(site, me, topic):
    site.streams.most = 1
    first = site.streams.open({topic: 0})
    assert me.get(f"/events?topic={topic}").status_code == 429
    assert me.get(topic.replace("game", "/g")).status_code == 200
    first.close()
    assert me.get(f"/events?topic={topic}").status_code == 200


@pytest.mark.parametrize("query", ["", "topic=", "topic=game/%00", "topic=game/a&" * 9])
def test_a_stream_needs_a_few_real_topics(me, query):
    assert me.get(f"/events?{query}").status_code == 404


def test_a_game_that_is_not_online_has_no_stream(me):
    assert me.get(me.start("gozigen") + "/events").status_code == 404
