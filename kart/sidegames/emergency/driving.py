"""Where a truck can drive with a count."""

from collections.abc import Iterator, Set

from kart.sidegames.emergency.city import Roads

Route = tuple[str, ...]


def routes(
    roads: Roads, start: str, count: int, goal: Set[str], others: Set[str]
) -> dict[str, Route]:
    """By the lane in which each ends, the shortest. `others` are the spaces of the other trucks."""

    def drive(route: Route, lane: str, left: int, backed_up: bool) -> Iterator[Route]:
        here = roads.lanes[lane]
        if (
            here.opposite
            and here.single
            and not backed_up
            and _is_blocked(roads, lane, left, others)
        ):
            yield from drive(route, here.opposite, left, True)
        for step in roads.onwards[lane]:
            if step.startswith("bay") and step not in goal:
                continue
            behind_a_truck = roads.lanes[step].single and roads.space(step) in others
            if left == 1 or step in goal or step in roads.stop_signs or behind_a_truck:
                yield (*route, step)
            else:
                yield from drive((*route, step), step, left - 1, backed_up)

    found = sorted(drive((), start, count, False), key=len, reverse=True)
    return {route[-1]: route for route in found}


def _is_blocked(roads: Roads, lane: str, count: int, others: Set[str]) -> bool:
    """Whether a truck further along this single-lane road keeps it from driving its count."""
    for _ in range(count - 1):
        if len(roads.onwards[lane]) != 1 and not roads.lanes[lane].single:
            return False
        lane = roads.onwards[lane][0]
        if roads.lanes[lane].single and roads.space(lane) in others:
            return True
    return False
