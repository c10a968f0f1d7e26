import json
import re
from io import BytesIO

import pytest

from tests.samples import EASY, setup
from tests.visitor import record, soup, text_of

UNSURE = EASY.replace("X", "r").replace("C", "A")
JAPANESE = {"Accept-Language": "ja"}


def english_in(message):
    """Quoted input, a place in the data and the format's name are not the message's own words."""
    return re.findall(r"[A-Za-z]{2,}", re.sub(r"「.*?」|\$[\w.\[\]]*|JSON", "", message, flags=re.ASCII))


def test_the_page_offers_the_choice_of_red_car_and_keeps_the_file(me):
    response = me.post("/rush-hour/new", file=(BytesIO(UNSURE.encode()), "level.txt"))
    fields = soup(response).select("main [name=main]")
    assert response.status_code == 422
    assert text_of(response, ".problem") == "Which car is red? It may be A / r."
    assert [(field["type"], field["value"]) for field in fields] == [("radio", "A"), ("radio", "r")]
    assert soup(response).textarea.get_text().strip() == UNSURE


def test_the_chosen_car_is_the_red_one(me):
    url = me.start("rush-hour", "B-1", "r+4", text=UNSURE, main="r")
    assert me.board(url)["data-status"] == "over"


def test_another_refusal_leaves_the_red_car_to_be_typed(me):
    response = me.post("/rush-hour/new", text=EASY, main="Q")
    fields = soup(response).select("main [name=main]")
    assert [field["value"] for field in fields] == ["Q"]


@pytest.mark.parametrize(("url", "field"), [("/rush-hour/new", "text"), ("/import", "record")])
def test_broken_json_is_explained_in_japanese_with_its_line(me, url, field):
    response = me.post(url, JAPANESE, **{field: '{\n"cars": [\n1 2]}'})
    message = text_of(response, ".problem")
    assert message.startswith("3行目")
    assert english_in(message) == []


@pytest.mark.parametrize(
    "data",
    [
        [],
        {"format": 1},
        record("gozigen", {}, 4),
        record("rush-hour", setup(EASY) | {"boardSize": "six"}),
        record("rush-hour", setup(EASY) | {"exit": "up"}),
        record("thud-and-tile", {"pieces": [], "chainBonus": -1}),
        record("thud-and-tile", {"pieces": [], "field": [""] * 21}),
    ],
    ids=range(7),
)
def test_a_record_of_the_wrong_shape_is_explained_in_japanese(me, data):
    response = me.post("/import", JAPANESE, record=json.dumps(data))
    assert english_in(text_of(response, ".problem")) == []
