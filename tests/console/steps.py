from tests.visitor import soup, text_of


def found(owner, typed):
    """The console's page of each player that a search lists."""
    return [link["href"] for link in soup(owner.get("/admin/players", query_string={"q": typed})).select(".people a")]


def page_of(owner, typed):
    (url,) = found(owner, typed)
    return url


def log(owner):
    """What was done, and by whom, the latest first."""
    lines = ([" ".join(p.get_text().split()) for p in line("p")] for line in owner.page("/admin/log").select("#log li"))
    return [(act, when_and_who.partition(" · ")[2]) for act, when_and_who in lines]


def shown_name(visitor):
    return text_of(visitor.get("/profile"), "h1 .name")
