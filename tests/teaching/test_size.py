"""The pages of progress ask the database for no more after many assignments, and no more often among many pupils."""

from tests.rooms.test_size import add_rounds, class_of, cost, rows_of_statements
from tests.teaching.history import add_assignments
from tests.teaching.work import id_of
from tests.visitor import HTMX
from webapp.web.teaching.term import ASSIGNMENTS_ON_A_PAGE, ROUNDS_ON_A_PAGE

__all__ = ["cost"]


def test_a_grid_takes_as_many_statements_for_40_pupils_as_for_two(make_class, database, clock, cost):
    statements = []
    for size in (2, 40):
        school, _ann = class_of(make_class, size)
        add_assignments(database, school.url, [1], clock.now)
        statements.append(cost(school.host, f"{school.url}/assignments/1")[0])
    assert statements[0] == statements[1]


def test_a_grid_and_a_pupils_page_cost_no_more_after_many_assignments_and_rounds(make_class, database, clock, cost):
    school, _ann = class_of(make_class, 3)
    grid, term = f"{school.url}/assignments/1", f"{school.url}/progress/{id_of(school, 'Ann')}"
    add_assignments(database, school.url, [1], clock.now)
    add_rounds(database, school, [1])
    grid_alone = cost(school.host, grid), cost(school.host, grid, HTMX)
    add_assignments(database, school.url, range(2, ASSIGNMENTS_ON_A_PAGE + 2), clock.now)
    add_rounds(database, school, range(2, ROUNDS_ON_A_PAGE + 2))
    statements, rows = cost(school.host, term)

    more = range(ASSIGNMENTS_ON_A_PAGE + 2, 31)
    add_assignments(database, school.url, more, clock.now)
    add_rounds(database, school, range(ROUNDS_ON_A_PAGE + 2, 101))
    assert (cost(school.host, grid), cost(school.host, grid, HTMX)) == grid_alone
    assert cost(school.host, term) == (statements, rows + len(more))  # whose own rows say whom they are for


def test_the_spreadsheet_is_read_as_it_is_sent_and_holds_no_connection_meanwhile(make_class, database, clock):
    school, _ann = class_of(make_class, 20)
    add_assignments(database, school.url, range(1, 6), clock.now)
    with rows_of_statements(database) as rows:
        chunks = school.host.get(f"{school.url}/progress.csv").iter_encoded()
        start = next(chunks) + next(chunks)
        assert sum(rows) < 2 * 20 * 50
    assert database.engine.pool.checkedout() == 0
    assert (start + b"".join(chunks)).count(b"\r\n") == 1 + 5 * 20 * 50
