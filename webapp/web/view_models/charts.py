"""Line charts, as SVG paths."""

from collections.abc import Sequence
from dataclasses import dataclass

_MARGIN = 0.03  # of the width


@dataclass(frozen=True)
class Chart:
    """Point `n` is at x = n. The heights run from 0 at the bottom to 1 at the top."""

    title: str
    heights: Sequence[float]
    baseline: float | None = None  # the area between it and the curve is filled
    cursor: int | None = None
    dots: Sequence[tuple[int, str]] = ()  # each point's number, and its class

    @property
    def view_box(self) -> str:
        width = max(len(self.heights) - 1, 1)
        return f"{-_MARGIN * width:g} -0.1 {(1 + 2 * _MARGIN) * width:g} 1.2"

    @property
    def curve(self) -> str:
        return "M" + " ".join(map(self.point, range(len(self.heights))))

    @property
    def area(self) -> str | None:
        if self.baseline is None:
            return None
        return f"{self.curve} V{1 - self.baseline:g} H0z"

    def point(self, number: int) -> str:
        return f"{number} {1 - self.heights[number]:.3g}"


def rising_chart(title: str, values: Sequence[int]) -> Chart:
    highest = max(*values, 1)
    return Chart(title, [value / highest for value in values], baseline=0)
