"""Whatever stops a form, its text is kept and the reason is given."""

from io import BytesIO

import pytest

from tests.samples import EASY
from tests.visitor import soup, text_of

TYPED = "駐車場 <b>\nsecond line"
PASTE_FORMS = [("/import", "record"), ("/rush-hour/new", "text")]


def switch_language(visitor, response):
    """As a browser without JavaScript does."""
    form = soup(response).select_one("#language")
    fields = {field["name"]: field["value"] for field in form.select("input, #languages > :first-child")}
    reply = visitor.client.post(form["action"], data=fields)
    if reply.status_code == 307:
        return visitor.client.post(reply.location, data=fields)
    return visitor.get(reply.location) if reply.location else reply


@pytest.mark.parametrize(("url", "field"), PASTE_FORMS)
@pytest.mark.parametrize(
    ("content", "status", "reason"),
    [("駐車場".encode("shift_jis"), 422, "the setting UTF-8"), (b"x" * 3_000_000, 413, "That file is too large")],
    ids=["Shift_JIS", "too large"],
)
def test_a_file_that_cannot_be_read_leaves_the_text_in_the_box(me, url, field, content, status, reason):
    response = me.post(url, **{field: TYPED}, file=(BytesIO(content), "level.txt"))
    assert response.status_code == status
    assert reason in text_of(response, ".problem")
    assert soup(response).textarea.get_text().strip() == TYPED


@pytest.mark.parametrize(("url", "field"), PASTE_FORMS)
@pytest.mark.parametrize("content_type", ["application/x-www-form-urlencoded", "multipart/form-data"])
def test_too_long_a_paste_is_not_blamed_on_a_file(me, url, field, content_type):
    fields = {"csrf_token": me.token, field: "x" * 2_000_000}
    response = me.client.post(url, data=fields, content_type=content_type)
    assert response.status_code == 413
    assert "That text is too large" in text_of(response, ".problem")


@pytest.mark.parametrize(("url", "field"), [*PASTE_FORMS, ("/rush-hour/publish", "text")])
@pytest.mark.parametrize("content", [b"", b" \r\n"])
def test_an_empty_file_is_not_blamed_on_the_text(me, url, field, content):
    response = me.post(url, **{field: ""}, file=(BytesIO(content), "level.txt"))
    assert response.status_code == 422
    assert "That file is empty" in text_of(response, ".problem")


@pytest.mark.parametrize(("content", "reason"), [(b"# a note", "marks a comment"), (b"[]", "the list is empty")])
def test_a_file_that_holds_no_level_is_not_called_empty(me, content, reason):
    assert reason in text_of(me.post("/rush-hour/new", file=(BytesIO(content), "level.txt")), ".problem")


@pytest.mark.parametrize(("url", "field"), PASTE_FORMS)
def test_a_refused_form_keeps_its_text_and_its_reason_in_the_other_language(me, url, field):
    japanese = switch_language(me, me.post(url, **{field: "{" + TYPED}))
    assert soup(japanese).html["lang"] == "ja"
    assert soup(japanese).textarea.get_text().strip() == "{" + TYPED
    assert "1行目" in text_of(japanese, ".problem")
    assert "Line 1" in text_of(switch_language(me, japanese), ".problem")


def test_the_switch_never_carries_a_password_or_carries_the_form_out(me):
    refused = me.post("/sign-up?next=/games", name="Ann", password="short")
    assert "short" not in [field["value"] for field in soup(refused).select("#language [name]")]
    me.client.post("/sign-up", data={"csrf_token": me.token, "typed": "/sign-up", "language": "ja", "name": "Ann"})
    form = soup(switch_language(me, refused)).select_one("main form")
    assert form["action"] == "/sign-up?next=/games"
    assert form.select_one("[name=name]")["value"] == "Ann"
    assert me.get("/my-data.json").json == {"games": []}


def test_an_error_page_after_a_post_is_the_same_in_the_other_language(me):
    japanese = switch_language(me, me.post("/g/nothing/delete"))
    assert text_of(japanese, ".status-code").replace(" ", "") == "404"
    assert "消されています" in text_of(japanese, ".empty")


def test_a_refused_move_without_javascript_comes_back_to_its_game(me):
    url = me.start("gozigen", "L4")
    japanese = switch_language(me, me.post(f"{url}/moves", move="S4", revision=1))
    assert soup(japanese).select_one("#board")["data-ply"] == "1"


@pytest.mark.parametrize(("url", "field"), PASTE_FORMS)
@pytest.mark.parametrize("content", [b"", b"\xef\xbb\xbf\r\n"])
def test_an_empty_file_does_not_replace_the_pasted_text(me, url, field, content):
    response = me.post(url, **{field: TYPED}, file=(BytesIO(content), "level.txt"))
    assert soup(response).textarea.get_text().strip() == TYPED


def test_publishing_a_withdrawn_level_again_starts_from_its_title(me):
    url = me.follow("/rush-hour/publish", text=EASY, title="My jam")
    me.post(f"{url}/withdraw")
    page = soup(me.get(soup(me.get(url)).select_one("a[href^='/rush-hour/publish']")["href"]))
    assert page.select_one("[name=title]")["value"] == "My jam"
    assert not page.select("#published-before")
