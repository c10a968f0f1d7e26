import json

import pytest

from tests.samples import EASY, level, setup
from webapp.games.refusals import Refusal
from webapp.games.rush_hour.files import read_levels
from webapp.games.rush_hour.letters import write_letters

ROWS = [EASY[start : start + 6] for start in range(0, 36, 6)]
GRID = "\n".join(ROWS)
TABLE = "car,orientation,col,row,length\nB,V,4,2,2\nX,H,1,3,2\nC,H,1,6,3\n"
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}


def read(text, **options):
    try:
        return [
            str(found) if isinstance(found, Refusal) else write_letters(found) for found in read_levels(text, **options)
        ]
    except Refusal as refusal:
        return [str(refusal)]


@pytest.mark.parametrize(
    "text",
    [
        GRID,
        "\ufeff# 一問目\r\n\r\n" + GRID.replace("\n", "  \r\n"),
        f"```text\n{GRID}\n```",
        "My first level\n" + GRID,
        "\n".join("  " + " ".join(row) for row in ROWS),
        "\n".join("\t".join(row) for row in ROWS),
        "\n".join(",".join(row) for row in ROWS),
        GRID.replace("X", "A").replace(".", "o"),
        GRID.translate(FULL_WIDTH),
        EASY,
        f"02 {EASY} 1234",
        f"{EASY}/02 # easy",
        TABLE,
        "\ufeff" + TABLE.replace("\n", "\r\n"),
        TABLE.replace("\n", "\r"),
        "sep=;\n" + TABLE.replace(",", ";"),
        TABLE.replace(",", "\t"),
        TABLE.title().replace(",", " , "),
        TABLE.replace("V", "vertical").replace("X", "x").replace(",2\n", ",2.0\n"),
        "\n".join(",".join(f'"{cell}"' for cell in row.split(",")[::-1]) for row in TABLE.split()),
        "[駐車場 1],,,,\n,,,,\n" + TABLE.replace("\n", ",\n\n") + ",,,,\n",
        json.dumps(setup(EASY), indent=2),
        "\ufeff" + json.dumps([setup(EASY) | {"moveCount": 3, "isCleared": False, "history": []}]),
        json.dumps({"id": "gate-001", "setup": setup(EASY)}),
    ],
    ids=lambda text: text[:12].encode("ascii", "replace").decode(),
)
def test_files_as_people_save_them_give_the_same_level(text):
    assert read(text) == [EASY]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n# nothing\n", "empty"),
        ("[]", "empty"),
        (GRID.replace("XX.B..", "XX.BB."), "Line 2: Car B is bent or broken"),
        (GRID.replace("CCC...", "CC.C.."), "Line 6: Car C is bent or broken"),
        (GRID.replace("CCC...", "CCCC.."), "Line 6: Car C has length 4"),
        (GRID.replace("CCC...", "11...."), "Line 6: “1” is not a letter"),
        (GRID.replace("CCC...", "CCC.."), "Line 6: This row has 5 cells"),
        (GRID + "\n......", "needs 6 rows, but there are 7"),
        (GRID.replace("X", "Q"), "no red car"),
        (GRID.lower(), "no red car"),
        (GRID.replace("XX.B..", "...BXX"), "Line 3: The red car X already stands on the exit"),
        (EASY + ".", "37 cells"),
        (TABLE + "Q,H,2,6,2", "Line 5: Car Q overlaps car C"),
        (TABLE + "Q,H,three,1,2", "Line 5: Car Q has “three” for col"),
        (TABLE + "Q,D,1,1,2", "Line 5: Car Q has “D” for orientation"),
        (TABLE + "Q,H,1", "Line 5: Car Q has “” for row"),
        (TABLE + "Q,H,0,1,2", "Line 5: Car Q is off the board"),
        (TABLE + "Q,H,50,1,2", "Line 5: Car Q is off the board"),
        (TABLE + "B,H,1,1,2", "Line 5: Two cars are called B"),
        (TABLE.replace("X", "A"), "no red car"),
        (TABLE.replace("col,row", "x,y"), "Missing: col, row. Unknown or repeated: x; y"),
        (TABLE.replace("length", "length,colour"), "Line 1: The columns"),
        (json.dumps(setup(EASY) | {"walls": [{"x": 3, "y": 1}]}, indent=1), "Line 5: Car B overlaps a wall"),
        ('{"cars": [', "not valid JSON"),
    ],
    ids=lambda text: text[:20].encode("ascii", "replace").decode(),
)
def test_a_broken_file_names_the_line_and_the_car(text, message):
    (found,) = read(text)
    assert message in found


def test_one_bad_board_does_not_spoil_the_others():
    assert [found[:7] for found in read(f"{EASY}\n{'.' * 36}\n{EASY}")] == [EASY[:7], "Line 2:", EASY[:7]]


def test_the_red_car_and_the_size_can_be_given():
    assert read(GRID.replace("X", "R"), main="R") == [EASY]
    assert [next(read_levels(TABLE, size=size)).board_size for size in (None, 9)] == [6, 9]


def test_letters_and_csv_are_classic():
    assert [next(read_levels(text)).keep_exit_clear for text in (GRID, TABLE)] == [False, False]
    assert next(read_levels(GRID)) == level(EASY)
