"""Scoring learners and adversaries."""

import functools
import itertools
import math

import minimax as mm
from benchmarks.jobs import Job, later

P, L = mm.problems, mm.learners


def hedge_recursion(count, rate, n):
    """Hedge's worst total regret, as a researcher would script it: memoised, and in floats."""
    outcomes = list(itertools.product((0, 1), repeat=count))

    @functools.cache
    def to_come(left, gaps):
        if not left:
            return 0.0
        weights = [math.exp(-rate * gap) for gap in gaps]
        total, worst = sum(weights), -math.inf
        for losses in outcomes:
            behind = [gap + loss for gap, loss in zip(gaps, losses)]
            least = min(behind)
            own = sum(weight * loss for weight, loss in zip(weights, losses)) / total
            rest = to_come(left - 1, tuple(sorted(gap - least for gap in behind)))
            worst = max(worst, own - least + rest)
        return worst

    return to_come(n, (0,) * count)


def tuned(count, n):
    return math.sqrt(8 * math.log(count) / n)


def hedge(count, n, tol):
    game = P.experts(count)
    return lambda: mm.worst_regret(game, L.hedge(game, tuned(count, n)), n, tol=tol)


def verified(solve):
    """The check alone: the solution is made once, by the first call."""
    solution = functools.cache(solve)
    return lambda: mm.verify(solution())


def on_two_arms(make, n, **options):
    game = P.bandit(2)
    return lambda: mm.worst_regret(game, make(game), n, **options)


def jobs():
    script = later(hedge_recursion, 3, tuned(3, 50), 50)
    name = "1e-09, Hedge, 3 experts, n = 50 / memoised floats"
    yield Job(name, hedge(3, 50, 1e-9), script, target=1 / 3, same=True, check=True)
    yield Job("verify, 1e-09, Hedge, 3 experts, n = 50", verified(hedge(3, 50, 1e-9)), script)
    yield Job("exact, Hedge, 3 experts, n = 50", hedge(3, 50, 0))
    yield Job("1e-09, Hedge, 2 experts, n = 1,000", hedge(2, 1000, 1e-9), within=10)
    for name, make in (("Thompson sampling", L.thompson_sampling), ("UCB", L.ucb)):
        ours = on_two_arms(make, 50, adversary="stochastic", tol=1e-4)
        yield Job(f"1e-04, {name}, 2 arms, stochastic, n = 50", ours, within=30)
    ours = on_two_arms(L.tsallis_inf, 10, regret="pseudo")
    yield Job("1e-09, Tsallis-INF, 2 arms, pseudo-regret, n = 10", ours)
    ours = functools.partial(mm.worst_regret, "thresholds:31", "halving", 20, realizable=True)
    yield Job("exact, Halving, realizable thresholds(31), n = 20", ours, check=True)
