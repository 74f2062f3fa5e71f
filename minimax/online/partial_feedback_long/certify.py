"""Rounds a plan to integers, and bounds what the rounded one achieves, exactly.

The images under symmetries are written out, so that a certificate needs to know nothing of them.
Only what the first node, or the first bound, leads to is kept.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Exacts, Floats, Integers, Ints
from minimax.numerics.rounding import shares
from minimax.online.partial_feedback_long.model import Model, cut_prices
from minimax.online.partial_feedback_long.programs import BeliefBound, Item, Links, Node
from minimax.online.partial_feedback_long.proof import BeliefBounds, Chain, Memory, Nodes

SCALE = 2**36  # finer than HiGHS's tolerance of 1e-9, so that rounding adds little to it


def _in_use(
    model: Model, layers: Sequence[Sequence[Item]]
) -> Iterator[tuple[list[tuple[Item, int]], Ints, Floats]]:
    """For each round: the items in use, each with the symmetry that is applied to it, and links.

    The links are rows (item, event, item of the next round), with their weights apart.
    """
    order = len(model.group)
    used = np.zeros(1, dtype=int)
    for t in range(model.n):
        items = [(layers[t][target // order], target % order) for target in used.tolist()]
        parts = []
        for i, (item, g) in model.budget.watch(enumerate(items)):
            j, h = np.divmod(item.links.target, order)
            target = j * order + model.group.product[h, g]
            parts.append([np.full_like(j, i), model.event_images[g, item.links.event], target])
        links = np.hstack(parts).T
        used, links[:, 2] = np.unique(links[:, 2], return_inverse=True)
        yield items, links, np.concatenate([item.links.weight for item, _ in items])


def _whole(weights: Floats) -> Ints:
    return np.rint(weights * SCALE).astype(np.int64)


def memory_of(model: Model, layers: Sequence[Sequence[Node]]) -> Memory:
    sources = np.argsort([member.actions for member in model.group.members])  # [g, d]
    rounds = []
    for t, (items, links, weights) in enumerate(_in_use(model, layers)):
        plays = shares(np.array([node.play[sources[g]] for node, g in items]), SCALE)
        if t == model.n - 1:
            links[:, 2] = 0
        # An event that is never seen has no link, and `shares` sends it to the first node.
        chances = np.zeros((len(items), model.events, links[:, 2].max() + 1))
        np.add.at(chances, tuple(links.T), weights)
        whole = shares(chances, SCALE)
        rows = np.column_stack([*np.nonzero(whole), whole[whole > 0]])
        rounds.append(Nodes(Integers(plays), Integers(rows)))
    return Memory(model.gaps, SCALE, tuple(rounds))


def chain_of(model: Model, layers: Sequence[Sequence[BeliefBound]]) -> Chain:
    rounds = []
    for t, (items, links, weights) in enumerate(_in_use(model, layers)):
        stage = model.stages[t]
        if t == 0:
            flows = shares(items[0][0].flow, SCALE)[None]
        else:
            states = model.state_images(stage.states).argsort(axis=1)  # [g, state]
            outcomes = np.argsort([member.outcomes for member in model.group.members])  # [g, z]
            flows = _whole(np.array([bound.flow[states[g]][:, outcomes[g]] for bound, g in items]))

        rows = np.column_stack([links, _whole(weights)])
        if t == model.n - 1:
            rows = rows[:0]  # nothing is to come, so nothing needs to be matched
        triples = model.convexity_cuts(stage.following)
        images = model.state_images(stage.following)
        cuts = [
            _cut_rows(i, bound.convexity_cuts, model.event_images[g], images[g][triples])
            for i, (bound, g) in model.budget.watch(enumerate(items))
        ]
        rounds.append(BeliefBounds(Integers(flows), Integers(rows), Integers(np.vstack(cuts))))
    return Chain(model.gaps, SCALE, tuple(rounds))


def _cut_rows(bound: int, links: Links, events: Ints, triples: Ints) -> Ints:
    own = np.full_like(links.event, bound)
    return np.column_stack([own, events[links.event], triples[links.target], _whole(links.weight)])


def _mixed(links: Ints, vectors: Exacts, count: int, model: Model) -> Exacts:
    """[item, event, :]: the sum of the next round's vectors, with the weights of these links."""
    result = np.zeros((count, model.events, vectors.shape[1]), dtype=object)
    for event in model.budget.watch(range(model.events)):
        item, _, target, weight = links[links[:, 1] == event].T
        np.add.at(result[:, event], item, weight.astype(object)[:, None] * vectors[target])
    return result


def upper_bound(model: Model, memory: Memory) -> Fraction:
    """The first node's α, rounded up in each round, as a total in the table's units."""
    alphas = np.zeros((1, len(model.stages[-1].following)), dtype=object)  # times SCALE
    for stage, nodes in zip(reversed(model.stages), reversed(memory.rounds)):
        plays = nodes.plays.exact()
        after = _mixed(nodes.links.array, alphas, len(plays), model)
        replies = []  # [move][node, state]
        for move in model.budget.watch(range(len(stage.outcome))):
            later = after[:, stage.event[move]][:, :, stage.next[:, move]]  # [node, d, state]
            costs = stage.cost[:, move].T * SCALE**2 + later
            replies.append((plays[:, :, None] * costs).sum(axis=1))
        alphas = -(-np.max(replies, axis=0) // SCALE**2)
    return Fraction(alphas[0, 0], SCALE)


def lower_bound(model: Model, chain: Chain) -> Fraction:
    """The first bound's v, rounded down in each round, as a total in the table's units."""
    # A row is a bound: its belief, and then its value. Both are times SCALE.
    later = np.zeros((0, len(model.stages[-1].following) + 1), dtype=object)
    for left, (stage, bounds) in enumerate(zip(reversed(model.stages), reversed(chain.rounds))):
        flows = bounds.flows.array
        # A flow sums to about SCALE, so these sums cannot overflow.
        arrived = np.zeros((len(flows), model.events, len(stage.following)), dtype=np.int64)
        places = (
            np.arange(len(flows))[:, None, None, None],
            stage.event[None],
            stage.next[:, :, None],
        )
        np.add.at(arrived, places, flows[..., None])

        claimed = _mixed(bounds.links.array, later, len(flows), model)  # times SCALE^2
        bound, event, s, a, b, _ = bounds.shortcuts.array.T
        weight = bounds.shortcuts.exact()[:, -1] * SCALE
        prices = cut_prices(bounds.shortcuts.array[:, 2:5], stage.following)
        for place, factor in model.budget.watch([(s, -2), (a, 1), (b, 1), (-1, prices)]):
            np.add.at(claimed, (bound, event, place), weight * factor)

        # No α is larger in size than two entries for each round that is left.
        mismatch = np.abs(arrived.astype(object) * SCALE - claimed[:, :, :-1]).sum(axis=2)
        worth = claimed[:, :, -1] - 2 * stage.largest * left * mismatch  # [bound, event]
        model.budget.check()
        costs = np.tensordot(flows.astype(object), stage.cost, 2) * SCALE  # [bound, d]
        np.add.at(costs.T, model.owner, worth.T)
        later = np.column_stack([flows.sum(axis=2).astype(object), costs.min(axis=1) // SCALE])
    # One step more leaves room for the rounding in `adversary`, which costs far less.
    return Fraction(later[0, -1] - model.table.largest, SCALE)
