"""Colourings of a graph, whose sets of vertices are bit masks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from minimax.base.budget import Budget
from minimax.measures.splits import ADVICE


def fewest_colours(neighbours: Sequence[int], at_least: int, budget: Budget) -> list[int]:
    """The vertices of each colour, such that no neighbours share one.

    The colours are as few as can be, or else no more than `at_least`.
    """
    kept, followers = _without_dominated(neighbours, budget)
    cliques = (_clique(neighbours, kept, v) for v in budget.watch(members(kept), ADVICE))
    clique = max(cliques, key=len)
    colours = max(at_least, len(clique))
    while (classes := _colouring(neighbours, kept, clique, colours, budget)) is None:
        colours += 1
    for vertex, leader in reversed(followers):
        colour = next(i for i, vertices in enumerate(classes) if vertices >> leader & 1)
        classes[colour] |= 1 << vertex
    return classes


def members(vertices: int) -> Iterator[int]:
    while vertices:
        lowest = vertices & -vertices
        yield lowest.bit_length() - 1
        vertices ^= lowest


def _without_dominated(
    neighbours: Sequence[int], budget: Budget
) -> tuple[int, list[tuple[int, int]]]:
    """The vertices that need a search, and the others, each with one whose colour it can take.

    A vertex can take the colour of another that has all of its neighbours.
    """
    kept, before = 2 ** len(neighbours) - 1, 0
    followers = []
    while kept != before:
        before = kept
        for vertex in budget.watch(members(before), ADVICE):
            others, own = kept ^ (1 << vertex), neighbours[vertex] & kept
            leaders = (u for u in members(others & ~own) if own & neighbours[u] == own)
            if (leader := next(leaders, None)) is not None:
                kept = others
                followers.append((vertex, leader))
    return kept, followers


def _clique(neighbours: Sequence[int], vertices: int, first: int) -> list[int]:
    """Vertices that are all neighbours, chosen greedily. Each needs a colour of its own."""
    clique, candidates = [first], vertices & neighbours[first]
    while candidates:
        clique.append(next(members(candidates)))
        candidates &= neighbours[clique[-1]]
    return clique


def _colouring(
    neighbours: Sequence[int], vertices: int, clique: list[int], colours: int, budget: Budget
) -> list[int] | None:
    """Backtracking that takes the vertex with the fewest colours left, or ``None`` if it fails."""
    stack = [([1 << v for v in clique], vertices & ~sum(1 << v for v in clique))]
    while stack:
        budget.check(advice=ADVICE)
        classes, left = stack.pop()
        if not left:
            return classes
        options = {
            v: [i for i, coloured in enumerate(classes) if not coloured & neighbours[v]]
            for v in members(left)
        }
        vertex = min(options, key=lambda v: (len(options[v]), -(neighbours[v] & left).bit_count()))
        bit = 1 << vertex
        if len(classes) < colours:  # unused colours are all alike, so one of them is tried
            stack.append(([*classes, bit], left ^ bit))
        for i in reversed(options[vertex]):
            stack.append(([*classes[:i], classes[i] | bit, *classes[i + 1 :]], left ^ bit))
    return None
