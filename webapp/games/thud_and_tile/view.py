"""What a page may know of a game: never the seed, and no piece beyond those in hand."""

from dataclasses import dataclass

from msgspec.structs import replace

from webapp.games.contract import Viewpoint
from webapp.games.thud_and_tile import rules
from webapp.games.thud_and_tile.field import EMPTY, Field, chains, painted, resting
from webapp.games.thud_and_tile.frames import Tiles, tiles_of
from webapp.games.thud_and_tile.lessons import LESSONS
from webapp.games.thud_and_tile.rules import IN_HAND, ByColour, Setup, State
from webapp.games.thud_and_tile.steering import Falling, read_draft, steer


@dataclass(frozen=True)
class Effect:
    """An effect is what a placement would do, in the terms that a coach uses."""

    colour: str  # of the longest chain that the piece is part of
    chain: int
    numbers: tuple[int, ...]  # of the piece's own blocks
    is_record: bool
    rows: int
    points: int
    holes: int  # more than before


@dataclass(frozen=True)
class View:
    field: Field
    tiles: Tiles
    falling: Falling | None
    ghost: Falling | None
    next: Falling | None
    hand: tuple[str, ...]  # for the browser that steers
    draft: str
    score: ByColour
    max_chain: ByColour
    chain_bonus: int
    rows: int
    erase_line: bool
    lesson: int
    target: Falling | None  # where a lesson wants the piece, or the move that is pointed out
    effect: Effect | None  # of that move
    passed: bool

    def foresee(self) -> Effect | None:
        """Works out what the piece would do where its ghost is."""
        if not self.falling:
            return None
        state = State(self.field, (self.falling.piece,), 1, self.score, self.max_chain, self.chain_bonus)
        return effect_of(Setup(), state, self.draft + "H")


def view_of(setup: Setup, state: State, viewpoint: Viewpoint) -> View:
    if viewpoint.concealed:
        state = replace(state, field=resting(()), queue=())
    draft = read_draft(viewpoint.draft) if viewpoint.playing else ""
    spawned, lesson = state.falling, LESSONS.get(setup.lesson)
    falling = spawned and steer(state.field, spawned, draft)
    wanted = viewpoint.hint or (lesson.moves[state.played] if lesson and spawned else "")
    return View(
        field=state.field,
        tiles=tiles_of(state.field),
        falling=falling,
        ghost=falling and steer(state.field, falling, "H"),
        next=Falling(state.queue[1], 0) if falling and len(state.queue) > 1 else None,
        hand=state.queue[:IN_HAND] if viewpoint.playing else (),
        draft=draft,
        score=state.score,
        max_chain=state.max_chain,
        chain_bonus=state.chain_bonus,
        rows=state.rows,
        erase_line=setup.erase_line,
        lesson=setup.lesson,
        target=steer(state.field, spawned, wanted) if wanted and spawned else None,
        effect=effect_of(setup, state, viewpoint.hint) if viewpoint.hint and spawned else None,
        passed=bool(lesson and lesson.is_passed(state)),
    )


def effect_of(setup: Setup, state: State, move: str) -> Effect:
    spawned = state.falling
    assert spawned, "the game is over"
    blocks = steer(state.field, spawned, move).blocks
    locked = painted(state.field, blocks)
    numbers = chains(locked)
    longest = max(blocks, key=lambda cell: numbers[cell])
    _after, lock = rules.play(setup, state, move)
    return Effect(
        colour=blocks[longest],
        chain=numbers[longest],
        numbers=tuple(numbers[cell] for cell in blocks),
        is_record=blocks[longest] in lock.raised,
        rows=len(lock.rows),
        points=lock.earned.total,
        holes=_holes(locked) - _holes(state.field),
    )


def _holes(field: Field) -> int:
    return sum("".join(column).lstrip(EMPTY).count(EMPTY) for column in zip(*field, strict=True))
