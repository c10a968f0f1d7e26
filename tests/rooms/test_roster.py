import time

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from webapp.games.refusals import Malformed
from webapp.players import names
from webapp.rooms.roster import MOST_PUPILS, Entry, Roster, read_number, read_reading, read_roster


def pupils(text):
    return [(entry.number, entry.name, entry.reading) for entry in read_roster(text).entries]


def test_a_roster_keeps_its_lines_and_says_what_was_skipped():
    text = '\ufeff2年1組,,\r\n,,\r\n"出席\n番号",氏　名,ふりがな\r\n１,山田　 花子,やまだ　はなこ\r\n\r\n2,Ann,\r\n'

    assert read_roster(text) == Roster(
        [Entry(5, "山田 花子", 1, "やまだ はなこ"), Entry(7, "Ann", 2, "")], ["2年1組", "出席 番号 氏 名 ふりがな"]
    )


@pytest.mark.parametrize(
    "text",
    [
        "1\t山田 花子\tはなこ\n2\t林 健\tけん",
        "1,山田 花子,はなこ\r2,林 健,けん\r",
        "１，山田　花子，はなこ\n２、林　健、けん",
        "sep=;\n1;山田 花子;はなこ\n;;\n2;林 健;けん",
        '"1", "山田 花子", "はなこ" \n"2","林 健","けん"',
        ",,01,山田 花子,,はなこ,\n,,,\n,,02,林 健,,けん,",
        "\t1.,山田 花子,はなこ\n\t2番,林 健,けん",
        "1 山田 花子\tはなこ\n2 林 健\tけん",
        "ﾌﾘｶﾞﾅ,性別,児童名,Ｎｏ．\nはなこ,女,山田 花子,1\nけん,男,林 健,2",
        "No.,出席番号,氏名,氏名（かな）\n8,1,山田 花子,はなこ\n9,2,林 健,けん",
        "番号,姓,名,よみ\n1,山田,花子,はなこ\n2,林,健,けん",
        "番号,名字,名前,読み\n1,山田,花子,はなこ\n2,林,健,けん",
        ",名前,よみ\n1,山田 花子,はなこ\n2,林 健,けん",
        "Oak\n#,NAME,Reading\n1,山田 花子,はなこ\nOak\n#,NAME,Reading\n2,林 健,けん",
        "たんぽぽ\n\n1,山田 花子,はなこ\n2,林 健,けん",
    ],
)
def test_one_class_in_many_forms(text):
    assert pupils(text) == [(1, "山田 花子", "はなこ"), (2, "林 健", "けん")]


@pytest.mark.parametrize(
    ("text", "pupil"),
    [
        ("1 はなこ", (1, "はなこ", "")),
        ("１　はなこ", (1, "はなこ", "")),
        ("1. Ann", (1, "Ann", "")),
        ("Name\n1) Ann", (1, "Ann", "")),
        ("番号 名前\n1 はなこ", (1, "はなこ", "")),
        ("1,Student", (1, "Student", "")),
        ('"Smith, John"', (None, "Smith, John", "")),
        ('1,"山田、太郎"', (1, "山田、太郎", "")),
        ("1\tSmith, John", (1, "Smith, John", "")),
        ("Last name,First name\nSmith,John", (None, "John Smith", "")),
        ("Name,Role,Lunch\nAnn,Student,No", (None, "Ann", "")),
        ("Name,Reading\nSiobhan,Shivawn", (None, "Siobhan", "Shivawn")),
        ("姓,名,セイ,メイ\n林,健,ハヤシ,ケン", (None, "林 健", "ハヤシ ケン")),
        ("Ａｎｎ,アン", (None, "Ａｎｎ", "アン")),
        ("はなこ,ハナコ", (None, "はなこ", "ハナコ")),
        ("花子,Hanako", (None, "花子", "Hanako")),
    ],
)
def test_one_pupil(text, pupil):
    assert pupils(text) == [pupil]


@pytest.mark.parametrize("title", ["2年1組", "２年 １組（30名）", "令和7年度 児童名簿", "Class 2B", "Year 3 roster"])
def test_a_title_above_names_is_skipped(title):
    assert read_roster(f"{title}\nAnn") == Roster([Entry(2, "Ann", None, "")], [title])


@pytest.mark.parametrize("name", ["3組たろう", "はなこ", "めい", "かな", "正年", "Ann", "Alistair", "Forman", "No"])
def test_a_name_on_the_first_line_is_kept(name):
    assert pupils(f"{name}\n\nBob") == [(None, name, ""), (None, "Bob", "")]


def test_equal_names_and_missing_numbers_are_kept():
    assert pupils(",ゆい\n1,ゆい\n,ゆい") == [(None, "ゆい", ""), (1, "ゆい", ""), (None, "ゆい", "")]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("Ann\n山田,太郎", 2, "unclear"),
        ("Smith, John", 1, "unclear"),
        ("Name\nSmith, John", 2, "unclear"),
        ("番号,氏名,,性別\n1,山田,太郎,男", 2, "unclear"),
        ("はなこ、たろう", 1, "unclear"),
        ("アン、ボブ", 1, "unclear"),
        ("ann,bob", 1, "unclear"),
        ("花子,2018/4/2", 1, "unclear"),
        ("s01,はなこ", 1, "unclear"),
        ("2年1組,はなこ", 1, "unclear"),
        ("1,花子,はなこ,女", 1, "unclear"),
        ("番号,氏名,番号,氏名\n1,花子,2,健", 1, "more than one column"),
        ("1,Ann\n\n2,", 3, "name is missing"),
        ("Ann\n2", 2, "name is missing"),
        ("1,花子,はなこ\n2,,けん", 2, "name is missing"),
        ("1,Ann\ntwo,Bob", 2, "“two” is not a pupil's number"),
        ("Ann\n2,Bob\n3,Cy", 1, "“Ann” is not a pupil's number"),
        ("1,Ann\nNo,Name\n2,Bob", 2, "“No” is not a pupil's number"),
        ("123456789,Ann", 1, "1 to 8 digits"),
        ("1,Ann\n０１,Bob", 2, "also on line 1"),
        ("Ann\n" + "a" * 25, 2, "at most 24"),
        ("花子," + "あ" * 49, 1, "at most 48"),
        ("A\0nn", 1, "hidden"),
        ("A\ud800nn", 1, "hidden"),
        ('"Ann\nBob"', 1, "one line"),
        ('Ann\n"Bob\nCy', 2, "quotation mark"),
    ],
)
def test_what_is_unclear_is_refused_with_its_line(text, line, cause):
    with pytest.raises(Malformed, match=rf"^Line {line}\b.*{cause}"):
        read_roster(text)


@pytest.mark.parametrize("text", ["", " \n,,,\n", "2年1組", "番号,名前"])
def test_a_roster_needs_a_name(text):
    with pytest.raises(Malformed, match="No names"):
        read_roster(text)


def test_the_most_pupils():
    assert len(pupils("Name\n" + "Ann\n" * MOST_PUPILS)) == MOST_PUPILS
    with pytest.raises(Malformed, match=r"Line 202: .* at most 200"):
        read_roster("Name\n" + "Ann\n" * (MOST_PUPILS + 1))


@pytest.mark.parametrize("piece", ["a\n", "Name\n", "\n", "a", "1", "a,", ",", '"', "、", "1" * 9999 + ",a\n"], ids=len)
def test_a_megabyte_is_refused_quickly(piece):
    began = time.process_time()
    with pytest.raises(Malformed):
        read_roster(piece * (1_000_000 // len(piece.encode())))
    assert time.process_time() - began < 3


def test_a_number_and_a_reading_from_a_form():
    assert [read_number(typed) for typed in ("", "　", " ０７ ", "0", "12345678")] == [None, None, 7, 0, 12345678]
    assert [read_reading(typed) for typed in ("　", " やまだ　 はなこ", "あ" * 48)] == ["", "やまだ はなこ", "あ" * 48]
    for typed in ("-1", "1.5", "1 2", "²", "123456789", "\ud800"):
        with pytest.raises(Malformed):
            read_number(typed)
    for typed in ("あ" * 49, "あ\0"):
        with pytest.raises(Malformed):
            read_reading(typed)


PIECES = [*'\n\n\n\r\t,,、;" 　.1２\0\ud800\ufeff', "Ann", "はなこ", "山田", "名前", "番号", "姓", "よみ", "2年1組"]


@seed(1)
@settings(max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES) | st.characters(), max_size=30).map("".join))
def test_any_text_is_read_or_refused_in_words_that_a_page_can_show(text):
    try:
        roster = read_roster(text)
    except Malformed as refusal:
        str(refusal).encode()
    else:
        "".join(roster.skipped).encode()
        assert roster.entries
        assert all(names.checked(entry.name) == entry.name for entry in roster.entries)
