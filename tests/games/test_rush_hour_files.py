import json

import pytest

from tests.samples import EASY, level, setup
from webapp.games.refusals import Refusal
from webapp.games.rush_hour import editor, library
from webapp.games.rush_hour.files import read_levels
from webapp.games.rush_hour.letters import write_letters
from webapp.games.rush_hour.level import read_level
from webapp.games.rush_hour.red_car import WhichRedCar

ROWS = [EASY[start : start + 6] for start in range(0, 36, 6)]
GRID = "\n".join(ROWS)
TABLE = "car,orientation,col,row,length\nB,V,4,2,2\nX,H,1,3,2\nC,H,1,6,3\n"
MARKED = GRID.replace("XX.B..", "PP.B..K")
UPRIGHT = "......\n..P...\n..P...\n......\n..BB..\n......"
UNSURE = GRID.replace("XX", "rr").replace("CCC", "AAA")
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
        (" \n# nothing\n", "marks a comment"),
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


def refusal(text, **options):
    (found,) = read(text, **options)
    return found


def only_level(text, **options):
    (found,) = read_levels(text, **options)
    return found


def with_column(name, *cells):
    rows = zip(TABLE.split(), (name, *cells), strict=True)
    return "".join(f"{row},{cell}\n" for row, cell in rows)


def with_red_key(key):
    return json.dumps(setup(EASY)).replace('"isMain": true', f'"{key}": true')


@pytest.mark.parametrize(
    "note",
    [
        "6 6\n1",
        "6x6",
        "Level 1",
        "Level 1\nLevel 2",
        "Puzzle",
        "PUZZLE",
        "初級の問題だ",
        "Good",
        "Wow...",
        "No. 1",
        "1.",
        "[Level 1]",
        "------",
        "0 1 2 3 4 5",
        "Solution: B-1 X+4",
        "B-1 X+4",
        "Too cool for school...",
        "Congratulations",
        "RUSH HOUR PUZZLE NUMBER ONE",
        "https://www.example.com/rush-hour/books",
        "赤い車を右の出口まで動かしてください。",
    ],
)
@pytest.mark.parametrize("board", [GRID, EASY], ids=["grid", "line"])
def test_lines_around_a_board_are_skipped(board, note):
    assert read(f"{note}\n{board}") == [EASY]
    assert read(f"{board}\n{note}") == [EASY]
    assert read(f"{note}\n\n{board}\n{note}\n{board}") == [EASY, EASY]


def test_grids_may_differ_in_size_and_spacing():
    small = "....\nXX..\n....\n...."
    double_spaced = GRID.replace("\n", "\n\n")
    assert read(f"{GRID}\n{GRID}\n\n{small}\n\n{double_spaced}") == [EASY, EASY, "....XX..........", EASY]


def test_a_full_row_is_not_taken_for_a_word():
    rows = ["BCDEFG", "BCDEFG", "XX....", "......", "hijklm", "hijklm"]
    assert read("\n".join(rows)) == ["".join(rows)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Level 1\n" + "\n".join(ROWS[:5]), "Line 2: A board 6 cells wide needs 6 rows, but there are 5."),
        ("Puzzle\n" + "\n".join(ROWS[1:]), "needs 6 rows, but there are 5"),
        (f"{GRID}\nLevel 2\n" + "\n".join(ROWS[:2]), "Line 8: A board 6 cells wide needs 6 rows, but there are 2."),
        ("\n".join(ROWS[:3]) + f"\n\n{GRID}\n\n" + "\n".join(ROWS[3:]), "but there are 3"),
        (f"{GRID}\n\nABC...", "Line 8: A board 6 cells wide"),
        (f"{GRID}\n\nAA", "Line 8: “AA” is too short for a row"),
        (f".....\n{GRID}", "Line 1: This row has 5 cells, but the others have 6."),
        (f"{GRID}\nQQ.", "Line 7: This row has 3 cells"),
        (GRID.replace("CCC...", "qwerty"), "Line 6: Car e has length 1"),
        (GRID.replace("XX.B..", "XX.B.. exit"), "Line 3: “exit” stands beside the board"),
        (GRID.replace("XX.B..", "XX.B#."), "Line 3: # starts a comment. Use x for a wall."),
        (GRID.replace(".", "-"), "“-” is not a letter"),
        (GRID.replace(".", "0"), "“0” is not a letter"),
    ],
    ids=range(13),
)
def test_a_ragged_or_unfinished_grid_is_never_skipped(text, message):
    assert message in refusal(text)


@pytest.mark.parametrize("length", [4, 13, 20, 35])
def test_a_board_cut_short_on_its_line_is_never_skipped(length):
    first, cut, last = read(f"{EASY}\n{EASY[:length]}\n{EASY}")
    assert first == last == EASY
    assert cut.startswith("Line 2:")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0,0,0,0\n1,1,0,2\n0,0,0,2\n0,0,0,0", "Line 1: This grid has numbers for its cars"),
        (f"{GRID}\n\n" + "-1 -1 -1 -1\n" * 4, "Line 8: This grid has numbers for its cars"),
        ("Jam\n6\n1 2 h 2\n4 0 v 3\n.", "Line 3: This is a list of cars"),
        ("X H 1 3 2\nB V 4 2 2", "Line 1: This is a list of cars"),
        (TABLE.partition("\n")[2], "Line 1: This is CSV with no header"),
        (TABLE.partition("\n")[2].replace(",", ";"), "car,orientation,col,row,length"),
        (f"{EASY} C7", "Line 1: “C7” stands beside the board"),
        (f"first: {EASY} 12", "Line 1: “first:” stands beside the board"),
        ("/".join(ROWS), "“/” is not a letter"),
        ("Dear Aoi,\nhere is my level.", "No level was found"),
    ],
    ids=range(10),
)
def test_another_format_is_refused_by_name(text, message):
    assert message in refusal(text)


@pytest.mark.parametrize(
    ("text", "exit"),
    [
        ("6 6\n2\n" + MARKED, "right"),
        (GRID.replace("XX.B..", "K...BPP"), "left"),
        (MARKED.replace("PP.B..K", "KPPB..K").replace("...B..", "K..B.."), "right"),
        (MARKED.replace("PP.B..K", "K.PPB.K").replace("...B..", "...B.K"), "left"),
        ("  K\n" + UPRIGHT, "top"),
        (UPRIGHT + "\n  K", "bottom"),
        (UPRIGHT + "\n\n  K", "bottom"),
        ("    K\n" + "\n".join(map(" ".join, UPRIGHT.split())), "top"),
        (",,K,,,\n" + "\n".join(map(",".join, UPRIGHT.split())), "top"),
        ("ABCDEF\nABCDEF\nKGHPPIJ\nGH..IJ\n......\n......", "left"),
    ],
    ids=range(10),
)
def test_a_k_outside_the_grid_is_the_exit(text, exit):
    found = only_level(text)
    assert found.exit == exit
    assert found.main.id == "P"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GRID.replace("X", "P").replace("CCC...", "CCC...K"), "K is not in the lane of the red car P"),
        ("   K\n" + UPRIGHT, "K is not in the lane"),
        ("  K\n" + GRID.replace("X", "P"), "K is not in the lane"),
        (MARKED + "\nK", "more than one K"),
        (UPRIGHT.replace("..BB..", "  K\n..BB.."), "Line 5: The exit mark K must stand outside the grid"),
        (MARKED.replace("P", "A"), "no car is called P"),
    ],
    ids=range(6),
)
def test_a_misplaced_k_is_refused(text, message):
    assert message in refusal(text)


def test_a_k_inside_the_grid_is_a_car():
    assert read(GRID.replace("C", "K")) == [EASY.replace("C", "K")]


@pytest.mark.parametrize(
    ("text", "candidates"),
    [
        (UNSURE, ["A", "r"]),
        (UNSURE.replace("r", "R").replace("\n", ""), ["A", "R"]),
        (UNSURE.replace("rr.B..", "PP.BRR"), ["A", "P", "R"]),
        (GRID.replace("X", "P"), ["P"]),
        (with_column("isMain", "yes", "no", ""), ["X", "B"]),
        (with_column("Red?", "x", "", ""), ["X", "B"]),
        (with_column("colour", "Red", "blue", "green"), ["X", "B"]),
        (with_column("", "赤", "", ""), ["X", "B"]),
    ],
    ids=range(8),
)
def test_the_reader_asks_when_the_red_car_is_in_doubt(text, candidates):
    question = only_level(text)
    assert isinstance(question, WhichRedCar)
    assert question.candidates == candidates


@pytest.mark.parametrize(
    ("text", "main", "red"),
    [
        (UNSURE, "r", "r"),
        (UNSURE, "A", "A"),
        (UNSURE.replace("A", "X"), None, "X"),
        (UNSURE.replace("rr.B..", "AA.Brr").replace("AAA", "CCC"), None, "A"),
        (UNSURE.replace("r", "Q"), None, "A"),
        (MARKED.replace("CCC", "XXX"), None, "P"),
        (MARKED.replace("P", "A"), "A", "A"),
        (with_column("isMain", "1", "0", "0"), "X", "X"),
        (with_column("isMain", "0", "1", "0").replace("X", "Q"), None, "Q"),
    ],
    ids=range(9),
)
def test_the_red_car_where_there_is_no_doubt(text, main, red):
    assert only_level(text, main=main).main.id == red


def test_the_editor_and_the_library_never_ask():
    letters = UNSURE.replace("\n", "")
    assert editor.from_query({"board": letters}).main.id == "A"
    assert library.read_cards(f"gate-001 1 right classic {letters}")[0].level.main.id == "A"


@pytest.mark.parametrize(
    "text",
    [
        with_column("colour", "blue", "red", "#00ff00"),
        with_column("Notes", "", "mine", '"long, slow"'),
        with_column("is_main", "FALSE", "TRUE", "FALSE"),
        TABLE + "# Q,H,1,1,2\nDrawn by Aoi,,,,\n",
        "# by Aoi\n" + json.dumps(setup(EASY) | {"name": "#1 // easy"}, indent=1).replace("6,", "6, # cells"),
        json.dumps(setup(EASY)) + " // the first",
        json.dumps(setup(EASY) | {"boardSize": "6"}).replace('"length": 2', '"length": 2.0'),
        json.dumps(setup(EASY) | {"boardSize": 6.0, "size": 6}),
        json.dumps({"cars": setup(EASY)["cars"], "name": "Jam", "author": "Aoi", "text": "", "stars": 3}),
        json.dumps({"cars": [car | {"name": "car", "colour": "blue", "idx": 1} for car in setup(EASY)["cars"]]}),
    ],
    ids=range(10),
)
def test_harmless_extras_in_csv_and_json_are_read(text):
    assert read(text) == [EASY]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TABLE.replace("length", "lenght"), "Missing: length. Unknown or repeated: lenght."),
        (with_column("lenght", "3", "2", "3"), "Unknown or repeated: lenght."),
        (with_column("row", "1", "1", "1"), "Unknown or repeated: row."),
        (with_column("exit", "", "left", ""), "Line 1: The column “exit” may change the level"),
        (with_column("board size", "8", "8", "8"), "The column “board size” may change the level"),
        ("note,car,orientation,col,row,length\n,X,H,1,3,2\n#1,B,V,4,2,2", "Line 3: This row starts with #"),
        (TABLE + "Q", "Line 5: Car Q has"),
        (TABLE + "Q H 1 1 2", "Line 5: Car Q H 1 1 2 has"),
        (with_red_key("ismain"), "“ismain” is not a word that levels use. Did you mean “isMain”?"),
        (with_red_key("is_main"), "“is_main”"),
        (with_red_key("red"), "“red”"),
        (json.dumps(setup(EASY) | {"size": 8}), "“size” is not a word that levels use. Did you mean “boardSize”?"),
        (json.dumps(setup(EASY) | {"boardSize": 6.5}), "at $.boardSize: A whole number is needed."),
        (json.dumps(setup(EASY) | {"walls": [{"x": 0, "y": 0, "length": 2}]}), "A wall is one cell"),
        (json.dumps(setup(EASY)).replace("vertical", "V"), "Use one of: horizontal, vertical."),
        ('{"cars": [{"id": "X"}]}', "at $.cars[0]: “orientation” is missing."),
    ],
    ids=range(16),
)
def test_extras_that_may_change_the_level_are_refused(text, message):
    assert message in refusal(text)


@pytest.mark.parametrize("key", ["size", "board_size", "width", "wall", "Walls", "obstacles", "exti", "keepExitclear"])
def test_a_key_that_is_nearly_a_known_one_is_named(key):
    assert f"“{key}” is not a word that levels use" in refusal(json.dumps({"cars": setup(EASY)["cars"], key: 8}))


def test_a_records_level_is_read_by_its_own_rules():
    assert read_level(setup(EASY) | {"size": 8}) == level(EASY)
    with pytest.raises(Refusal, match="A whole number is needed"):
        read_level(setup(EASY) | {"boardSize": "6"})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            '# 一問目\n{"name": "駐車場の問題",\n "cars": oops\n}',
            "Line 3: The file is not valid JSON. Look for a mistake at or just before",
        ),
        ('{"name": "a",\r"cars": [,]}', "Line 2: The file is not valid JSON"),
        ('{\n"cars": [\n\n', "Line 2: The file is not valid JSON: it ends too early."),
        ('{"cars": [\n{"id": "B"}\n{"id": "X"}\n]}', "Line 3: The file is not valid JSON"),
        (
            "Level 1\n" + json.dumps(setup(EASY), indent=1),
            "Line 1: The file is not valid JSON. Look for a mistake at or just before “Level 1”",
        ),
    ],
    ids=range(5),
)
def test_broken_json_names_its_line(text, message):
    assert message in refusal(text)


def test_broken_json_among_levels_one_a_line_names_its_own_line():
    good = json.dumps(setup(EASY))
    assert read(f"{good}\n\n{good[:-1]}") == [
        EASY,
        "Line 3: The file is not valid JSON: it ends too early. Copy all of it, and try again.",
    ]


@pytest.mark.parametrize("main", [None, "x"])
def test_a_red_car_in_small_letters_is_said_to_be_a_wall(main):
    assert "a small x is a wall" in read(GRID.lower(), main=main)[0]


def test_a_list_of_cars_with_bars_for_directions_is_named():
    assert read("# cars\nX,-,2,2,0\nB,|,2,1,3")[0].startswith("Line 2: This is a list of cars")


def framed(edge, side, numbered):
    rows = [f"{n if numbered else ''} {side} {' '.join(row)} {side}" for n, row in enumerate(ROWS, 1)]
    rows[2] = rows[2].removesuffix(side) + " ==>"
    return "\n".join(["1 2 3 4 5 6" if numbered else "Start", edge, *rows, edge])


@pytest.mark.parametrize(
    "diagram", [framed("+-------------+", "|", True), framed("-" * 15, "|", False), framed("┌──────┐", "│", False)]
)
def test_a_framed_diagram_is_a_note_beside_a_level_and_is_named_alone(diagram):
    assert read(f"{EASY}\n\nAnswer:\n{diagram}") == read(f"{diagram}\n{GRID}") == [EASY]
    assert read(diagram)[0].startswith("Line 2: This board is drawn in a frame")


def test_a_table_with_only_its_header_is_said_to_have_no_cars():
    assert "a header but no cars" in read(TABLE.splitlines()[0])[0]
