"""An oracle for mazes that shares no code with the library."""

from collections import deque


def shortest(drawing):
    """The fewest moves from S to G by breadth-first search, or None if there is no way."""
    lines = drawing.replace(" ", "").split()
    marks = {(r, c): mark for r, line in enumerate(lines) for c, mark in enumerate(line)}
    queue = deque((square, 0) for square, mark in marks.items() if mark == "S")
    while queue:
        (r, c), moves = queue.popleft()
        mark = marks.pop((r, c), "#")
        if mark == "G":
            return moves
        if mark != "#":
            queue.extend((to, moves + 1) for to in [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)])
    return None
