DRAWN = "S8 S4 8-6 4-8 6-5 8-4 S7 4-2 5-4 L5 7-3 M3 M1 M2 1-4 S1 M0 5-2 0-1 L5 L4 5-1 L0"


def test_analyse_gives_exact_values(run):
    status, (start, lost, drawn) = run("gozigen analyse - --json", f"\ufeffStart\r\n\r\nl4 # centre\r\n{DRAWN}\r\n")
    assert status == 0
    assert start["value"] == "win"
    assert start["plies"] == 13
    assert len(start["moves"]) == 27
    assert start["moves"]["M0"] == -14
    assert lost["value"] == "loss"
    assert lost["plies"] == 12
    assert drawn["value"] == "draw"
    assert drawn["plies"] is None
    assert drawn["moves"]["2-8"] == 0


def test_choose_takes_a_win_and_refuses_a_bad_or_finished_line(run):
    status, (win, bad, over) = run("gozigen choose - --level intermediate --json", "L0 S3 L1 S4\nL0 S0\nL0 S3 L1 S4 M2")
    assert status == 1
    assert win["move"][-1] == "2"
    assert over == {"error": "The game is over."}
    assert bad["error"].startswith("Move 2 (S0)")
