"""Checks a saved certificate of V^seq or V^iid, with nothing but Python's standard library.

    python standalone.py CERTIFICATE.json ...

It covers V^seq with full information and V^iid by cells, for tables and hypothesis classes, in
whole numbers and fractions. The manual's page on the certificate format gives each rule and why.
The status is 0 if each claim is proved, 1 if one is not, and else 2 if one is of another kind.
"""

import base64
import json
import math
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement, pairwise, product
from typing import Any

Json = Any
Row = tuple[int, ...]
Numbers = Sequence[Fraction | int]


class OtherKind(Exception):
    """The file holds a kind of proof that only ``minimax verify`` checks."""


def need(condition: object, failure: str) -> None:
    if not condition:
        raise ValueError(failure)


def mapping(pairs: Sequence[tuple[Any, Any]]) -> dict[Any, Any]:
    need(len(dict(pairs)) == len(pairs), "a key is given twice")
    return dict(pairs)


def exact(data: Json) -> Any:
    """The data with fractions for its strings, and tuples for its lists and its packed arrays."""
    if isinstance(data, list):
        return tuple(map(exact, data))
    if isinstance(data, dict) and data.keys() & {"shape", "base64"}:
        raw, size = base64.b64decode(data["base64"], validate=True), data["bytes"]
        need(len(raw) == size * math.prod(data["shape"]), "an array has the wrong length")
        pieces = (raw[i : i + size] for i in range(0, len(raw), size))
        flat = tuple(int.from_bytes(piece, "little", signed=True) for piece in pieces)
        rows, *width = data["shape"]
        return tuple(flat[i * w : (i + 1) * w] for w in width for i in range(rows)) or flat
    if isinstance(data, dict):
        return {key: exact(item) for key, item in data.items()}
    is_fraction = isinstance(data, str) and re.fullmatch(r"-?[0-9]+(/[0-9]+)?", data)
    need(is_fraction or data is None or isinstance(data, int), "a number is not exact")
    return Fraction(data) if is_fraction else data


def dot(left: Numbers, right: Numbers) -> Any:
    return sum(a * b for a, b in zip(left, right, strict=True))


def moved(items: Sequence[Any], permutation: Row) -> tuple[Any, ...]:
    """The tuple that has ``items[i]`` at ``permutation[i]``."""
    return tuple(item for _, item in sorted(zip(permutation, items, strict=True)))


def distribution(chances: Numbers) -> Numbers:
    need(sum(chances) == 1 and min(chances) >= 0, "some chances are not a distribution")
    return chances


def positions(labels: list[Json]) -> dict[str, int]:
    return mapping([(repr(label), i) for i, label in enumerate(labels)])


class Game:
    """The integer table. An action costs nothing outside its context, which is a class's point."""

    def __init__(self, problem: Json, realizable: bool) -> None:
        cost = exact(problem["loss"])
        if problem["type"] == "table":
            need(not realizable, "only a class can be realizable")
            decisions, self.k = positions(problem["decisions"]), len(positions(problem["outcomes"]))
            shape = [self.k] * len(decisions)
            chosen = sorted(decisions[label] for label in positions(problem["reference"]))
            loss, reference = cost, [cost[d] for d in chosen]
            self.fits = [(True,) * self.k] * len(chosen)
        else:
            labels, points = positions(problem["labels"]), range(len(positions(problem["points"])))
            pairs = list(product(points, range(len(labels))))
            self.k, shape = len(pairs), [len(labels)] * len(labels)
            every = product(problem["labels"], repeat=len(points))
            listed = every if problem["hypotheses"] is None else problem["hypotheses"]
            guesses = [[labels[repr(y)] for _, y in zip(points, h, strict=True)] for h in listed]
            loss = reference = [[cost[h[x]][y] for x, y in pairs] for h in guesses]
            self.fits = [tuple(h[x] == y or not realizable for x, y in pairs) for h in guesses]
            right_is_best = all(costs[y] == min(costs) for y, costs in enumerate(zip(*cost)))
            need(right_is_best or not realizable, "a prediction costs less than the right label")
        need([len(row) for row in cost] == shape, "the loss has the wrong shape")
        least = [min(column) for column in zip(*reference)]
        rows = [[a - b for a, b in zip(row, least)] for row in (*loss, *reference)]
        self.action_context, self.outcome_context = [0] * len(loss), [0] * self.k
        if problem["type"] == "supervised" and not problem["proper"]:
            self.action_context = self.outcome_context = [x for x, _ in pairs]
            rows[: len(loss)] = [
                [(cost[guess][y] - low) * (x == point) for (x, y), low in zip(pairs, least)]
                for point, guess in pairs
            ]
        scale = math.lcm(*(entry.denominator for row in rows for entry in row))
        self.unit = Fraction(math.gcd(*(int(x * scale) for row in rows for x in row)) or 1, scale)
        whole = [tuple(entry // self.unit for entry in row) for row in rows]
        self.loss, self.reference = whole[: -len(reference)], whole[-len(reference) :]

    def keep(self, actions: Row, comparators: Row, outcomes: Row) -> None:
        self.loss = [tuple(self.loss[a][z] for z in outcomes) for a in actions]
        self.reference = [tuple(self.reference[f][z] for z in outcomes) for f in comparators]
        self.fits = [tuple(self.fits[f][z] for z in outcomes) for f in comparators]
        self.action_context = own = [self.action_context[a] for a in actions]
        self.outcome_context, self.k = [self.outcome_context[z] for z in outcomes], len(outcomes)
        self.contexts = [[a for a in range(len(own)) if own[a] == x] for x in set(own)]

    def costs(self, play: Numbers) -> list[Fraction]:
        """The expected loss on each outcome, of a play that is a distribution in each context."""
        for actions in self.contexts:
            distribution([play[a] for a in actions])
        return [dot(play, column) for column in zip(*self.loss)]

    def reduce(self, reduction: Json) -> list[Json]:
        """Merges what is equal, and returns the symmetries once they are known to keep the game."""
        actions, comparators = zip(self.action_context, self.loss), zip(self.reference, self.fits)
        for key, rows in (("actions", [*actions]), ("comparators", [*comparators])):
            need(all(a < b for a, b in pairwise([-1, *reduction[key]])), "rows are out of order")
            need({rows[i] for i in reduction[key]} == set(rows), "a dropped row has no equal")
        classes = reduction["classes"]
        first = tuple(classes.index(c) for c in range(len(set(classes))))
        columns = list(zip(self.outcome_context, *self.loss, *self.reference, *self.fits))
        need(list(first) == sorted(first), "the classes are out of order")
        need(columns == [columns[first[c]] for c in classes], "two merged outcomes differ")
        self.keep(reduction["actions"], reduction["comparators"], first)

        together = [tuple(x == y for y in self.outcome_context) for x in self.action_context]
        tables = {"actions": (self.loss, together), "comparators": (self.reference, self.fits)}
        for s, key in product(reduction["symmetries"], tables):
            need(all(sorted(p) == list(range(len(p))) for p in s.values()), "no permutation")
            for table in tables[key]:
                image = moved([moved(row, s["outcomes"]) for row in table], s[key])
                need(image == tuple(table), "a symmetry changes the game")
        return reduction["symmetries"]


def states_of(this: Json, version: int) -> Iterator[tuple[Row, Fraction, Numbers, Sequence[int]]]:
    """Each state's gaps, its value, the chance of each choice, and the outcome that each is."""
    if version == 1:
        yield from ((gaps, value, play, range(len(play))) for gaps, (value, play) in sorted(this))
        return
    columns = this["gaps"], this["values"], this["weights"], this["totals"]
    outcomes = this["outcomes"] if any(this.get("outcomes") or ()) else [()] * len(this["gaps"])
    for gaps, value, weights, total, choices in zip(*columns, outcomes, strict=True):
        play = [Fraction(weight, total) for weight in weights]
        yield gaps, Fraction(value, this["denominator"]), play, choices


def check_seq(game: Game, n: int, randomized: bool, proof: Json, version: int) -> list[Fraction]:
    """Check by induction from the last round that each state's value bounds the regret to come."""
    symmetries, cap = game.reduce(proof["reduction"]), proof["cap"]
    everyone, largest = range(len(game.reference)), max(map(max, game.reference))
    need(min([cap or 0, *proof["moves"]]) >= 0, "the cap or a move is negative")
    moves = [symmetries[move]["comparators"] for move in proof["moves"]]
    changed = {tuple(f for f in everyone if s["comparators"][f] != f) for s in symmetries}
    for block in proof["blocks"]:
        need(set(block) <= set(everyone) and set(pairwise(block)) <= changed, "a block is not one")
    gain = [[max(a - b for a, b in zip(g, f)) for f in game.reference] for g in game.reference]

    def in_blocks(gaps: Sequence[int]) -> Row:
        result = list(gaps)
        for block in proof["blocks"]:
            for f, gap in zip(block, sorted(result[f] for f in block)):
                result[f] = gap
        return tuple(result)

    def advance(gaps: Row, z: int, left: int, player: str) -> tuple[int, Row] | None:
        """What the leader loses on an outcome, and the next state. None if it is forbidden."""
        alive = [f for f in everyone if gaps[f] >= 0 and game.fits[f][z]]
        if not alive:
            return None
        lost = min(gaps[f] + game.reference[f][z] for f in alive)
        gap = {f: gaps[f] + game.reference[f][z] - lost for f in alive}
        if cap is not None:
            gap = {f: min(x, cap) for f, x in gap.items() if x <= cap or player == "learner"}
        gap = {f: x for f, x in gap.items() if x < max(1, left * largest)}
        pairs = product(gap, gap) if proof.get("by_pairs") else ()
        out = {f for f, g in pairs if gap[f] - gap[g] >= max(1, left * gain[g][f])}
        state = in_blocks([-1 if f in out else gap.get(f, -1) for f in everyone])
        while (best := min([state, *(in_blocks(moved(state, move)) for move in moves)])) < state:
            state = best
        return lost, state

    def worth(player: str, play: Numbers, choices: Sequence[int], rest: dict[int, Any]) -> Any:
        """What a play guarantees, where `rest` is the next value less the leader's loss."""
        if player == "learner":
            need(randomized or set(play) <= {0, 1}, "a play is not deterministic")
            return max(cost + rest[z] for z, cost in enumerate(game.costs(play)) if z in rest)
        if not randomized:  # the adversary picks the context, and replies to the action
            worst: dict[int, list[Fraction]] = defaultdict(list)
            for row, x in zip(game.loss, game.action_context):
                if replies := [row[z] + rest[z] for z in rest if game.outcome_context[z] == x]:
                    worst[x].append(max(replies))
            return max(map(min, worst.values()))
        drawn = list(zip(distribution(play), choices, strict=True))
        need(all(z in (rest if p else range(game.k)) for p, z in drawn), "an outcome is forbidden")
        costs = [sum(p * row[z] for p, z in drawn) for row in game.loss]
        least = sum(min(costs[a] for a in actions) for actions in game.contexts)
        return least + sum(p * rest[z] for p, z in drawn if p)

    bounds = []
    for player, sign in (("adversary", 1), ("learner", -1)):
        need(len(proof[player]) == n, "there must be n rounds")
        later: dict[Row, Fraction] = defaultdict(Fraction)  # after the last round all is worth 0
        for left, this in enumerate(reversed(proof[player])):
            values: dict[Row, Fraction] = {}
            for gaps, value, play, choices in states_of(this, version):
                is_state = len(gaps) == len(everyone) and 0 in gaps and min(gaps) >= -1
                need(is_state and gaps > next(reversed(values), ()), "a state is out of place")
                steps = {z: s for z in range(game.k) if (s := advance(gaps, z, left, player))}
                rest = {z: later[state] - lost for z, (lost, state) in steps.items()}
                margin = sign * (worth(player, play, choices, rest) - value)
                need(margin >= 0, f"a value of the {player} fails in round {n - left}")
                values[gaps] = value
            later = values
        bounds.append(later[(0,) * len(everyone)] * game.unit / n)
    return bounds


def remove(game: Game, proof: Json) -> None:
    """Drops each row that a mixture of rows dominates, and each outcome that a mixture mimics."""
    kept = []
    for key, rows in (("actions", game.loss), ("comparators", game.reference)):
        context = game.action_context if key == "actions" else [0] * len(rows)
        mixtures = mapping(proof.get(key, ()))
        kept.append(tuple(i for i in range(len(rows)) if i not in mixtures))
        for i, mixture in mixtures.items():
            own = [context[j] == context[i] for j in kept[-1]]
            need(i >= 0 and dot(distribution(mixture), own) == 1, "a mixture leaves its context")
            means = [dot(mixture, column) for column in zip(*(rows[j] for j in kept[-1]))]
            need(all(mean <= x for mean, x in zip(means, rows[i])), "a dropped row is needed")
    game.keep(kept[0], kept[1], tuple(range(game.k)))

    substitutes = mapping(proof["substitutes"])
    outcomes = tuple(z for z in range(game.k) if z not in substitutes)
    for z, mixture in substitutes.items():
        rows = game.loss + game.reference
        surplus = [row[z] - dot(distribution(mixture), [row[y] for y in outcomes]) for row in rows]
        by_context = [{surplus[a] for a in actions} for actions in game.contexts]
        need(z >= 0 and max(map(len, by_context)) == 1, "a substitute favours an action")
        is_even = set(surplus[len(game.loss) :]) == {sum(map(min, by_context))}
        need(is_even, "a substitute favours a comparator")
    game.keep(tuple(range(len(game.loss))), tuple(range(len(game.reference))), outcomes)


def histograms(k: int, face: Sequence[int], n: int) -> set[Row]:
    """The counts of k outcomes in every sample of n draws from some of them."""
    return {tuple(map(draws.count, range(k))) for draws in combinations_with_replacement(face, n)}


def plus(h: Row, z: int, change: int) -> Row:
    return (*h[:z], h[z] + change, *h[z + 1 :])


def orbit(fresh: set[Any], images: Callable[[Any], list[Any]]) -> set[Any]:
    found = set()
    while fresh:
        found |= fresh
        fresh = {image for item in fresh for image in images(item)} - found
    return found


def maximum(coefficients: dict[Row, Fraction], cells: Sequence[Any]) -> Fraction:
    """The largest Bernstein coefficient on any leaf. A cell is numerators and a denominator."""
    scale = math.lcm(*(c.denominator for c in coefficients.values()))
    stack, tops = [({h: int(c * scale) for h, c in coefficients.items()}, scale)], []
    for step in cells:
        c, scale = stack.pop()
        if step is None:
            tops.append(Fraction(max(c.values()), scale))
            continue
        (i, j, t), degree, first, second = step, sum(min(c)), {}, {}
        need(i != j and min(i, j) >= 0, "a step names no edge")
        if t is None:  # a fold: draws of i count as draws of j, and the largest coefficient stays
            for h in sorted(c, key=c.__getitem__):
                joined = plus(h, j, h[i])
                first[joined[:i] + joined[i + 1 :]] = c[h]
            stack.append((first, scale))
            continue
        need(0 < t < 1, "a split lies outside its edge")
        p, q = t.numerator, t.denominator
        for start in (h for h in c if not h[j]):  # de Casteljau, on each line along the edge
            line = [plus(plus(start, i, -s), j, s) for s in range(start[i] + 1)]
            row = [c[h] for h in line]
            for s in range(len(line)):
                first[line[s]] = row[0] * q ** (degree - s)
                second[line[-1 - s]] = row[-1] * q ** (degree - s)
                row = [(q - p) * a + p * b for a, b in pairwise(row)]
        stack += [(second, scale * q**degree), (first, scale * q**degree)]
    need(not stack, "the cells do not cover the simplex")
    return max(tops)


def check_iid(game: Game, n: int, proof: Json) -> list[Fraction]:
    """The value lies between the prior's Bayes risk and the learner's worst risk."""
    symmetries, learner = game.reduce(proof["reduction"]), mapping(proof["learner"])
    faces = [tuple(z for z in range(game.k) if fits[z]) for fits in game.fits]
    need(all(len(h) == game.k and sum(h) == n and min(h) >= 0 for h in learner), "no histogram")
    need(len(learner) >= math.comb(n + max(map(len, faces)) - 1, n), "a histogram is missing")
    samples = {h for face in set(faces) for h in histograms(game.k, face, n)}
    costs = {h: game.costs(play) for h, play in learner.items()}
    for (h, play), s in product(learner.items(), symmetries):
        need(learner[moved(h, s["outcomes"])] == moved(play, s["actions"]), "a play is asymmetric")

    def images(pair: tuple[Row, int]) -> list[tuple[Row, int]]:
        return [(moved(pair[0], s["outcomes"]), s["actions"][pair[1]]) for s in symmetries]

    weights, atoms = zip(*proof["prior"], strict=True)
    for atom in atoms:
        need(any(dot(distribution(atom), fits) == 1 for fits in game.fits), "an atom is forbidden")
    risks = [[w * dot(atom, row) for w, atom in zip(weights, atoms)] for row in game.loss]
    ways = {h: math.factorial(n) // math.prod(map(math.factorial, h)) for h in samples}
    chances = {h: [ways[h] * math.prod(map(pow, atom, h)) for atom in atoms] for h in samples}
    score: dict[tuple[Row, int], Fraction] = {}  # its mean over an orbit spreads the prior evenly
    for pair in product(samples, range(len(game.loss))):
        if pair not in score:
            alike = orbit({pair}, images)
            total = sum(dot(chances[h], risks[a]) for h, a in alike)
            score |= dict.fromkeys(alike, Fraction(total, len(alike)))
    least = sum(min(score[h, a] for a in own) for h, own in product(samples, game.contexts))
    best = [min(dot(atom, row) for row in game.reference) for atom in atoms]

    named, tops = {cover["comparator"] for cover in proof["covers"]}, []
    covered = orbit(named, lambda f: [s["comparators"][f] for s in symmetries])
    need(covered == set(range(len(faces))), "the covers are not those of the comparators")
    for cover in proof["covers"]:
        if cover.get("squares") is not None:
            raise OtherKind("its upper bound adds squares")
        face, row = faces[cover["comparator"]], game.reference[cover["comparator"]]
        coefficients = {}
        for h in histograms(game.k, face, n + 1):  # the last draw is z with chance h[z] / (n + 1)
            total = sum(h[z] * (costs[plus(h, z, -1)][z] - row[z]) for z in face if h[z])
            coefficients[tuple(h[z] for z in face)] = Fraction(total, n + 1)
        tops.append(maximum(coefficients, cover["cells"]))
    return [(least - dot(distribution(weights), best)) * game.unit, max(tops) * game.unit]


METHODS = (("seq", "recursion"), ("iid", "sample"), ("iid", "substituted_sample"))
KEYS = {  # those that a problem needs, and the one that it may add
    "table": ({"type", "loss", "feedback", "decisions", "outcomes", "reference"}, "gains"),
    "supervised": ({"type", "loss", "proper", "hypotheses", "points", "labels"}, "feedback"),
}


def check(text: str | bytes) -> str:
    """The claim of a certificate in words. Any exception means that it is not proved."""
    file = json.loads(text, object_pairs_hook=mapping)
    version, kind, method = file["format_version"], file["kind"], file["method"]
    if version not in (1, 2) or (kind, method) not in METHODS:
        raise OtherKind(f"it has version {version!a}, the kind {kind!a} and the method {method!a}")
    problem = file["problem"]
    options = {key: value for key, value in file["options"].items() if value is not None}
    randomized, realizable = options.pop("randomized", True), options.pop("realizable", False)
    if kind == "seq" and options.get("adversary") in ("adaptive", "oblivious"):
        del options["adversary"]  # with full information the two are equally strong
    if options or (kind == "seq" and problem.get("feedback") is not None):
        raise OtherKind(f"it has {ascii(options) if options else 'partial feedback'}")
    keys, optional = KEYS[problem["type"]]
    need(problem.keys() - {optional} == keys, "the problem has the wrong keys")

    n, low, high, proof = (exact(file[key]) for key in ("n", "lower", "upper", "proof"))
    game = Game(problem, realizable)
    if kind == "seq":
        lower, upper = check_seq(game, n, randomized, proof, version)
    else:
        need(randomized, "this method is for a randomised learner")
        if method == "substituted_sample":
            drops = proof["substitutes"] or proof.get("comparators")
            need(not (realizable and drops), "only actions may go from a realizable game")
            remove(game, proof)
        lower, upper = check_iid(game, n, proof if method == "sample" else proof["rest"])
    need(low <= lower, "the claimed lower bound is above the one that is proved")
    need(high >= upper, "the claimed upper bound is below the one that is proved")

    name = "V^seq, the regret per round," if kind == "seq" else "V^iid"
    value = f"is {low}" if low == high else f"lies in [{low}, {high}]"
    who = ("randomised" if randomized else "deterministic") + " learner"
    data = " and realizable data" if realizable else ""
    return f"{name} at n = {n} {value}\n  for a {who}{data}\n  in {json.dumps(problem)}"


def main(paths: Sequence[str]) -> int:
    sys.set_int_max_str_digits(0)  # a fraction may have any length
    statuses = set()
    for path in paths:
        try:
            with open(path, "rb") as file:
                print(f"{path}: proved. {check(file.read())}")
        except OtherKind as reason:
            print(f"{path}: not checked. It is of another kind: {reason}. Use minimax verify.")
            statuses.add(2)
        except Exception as error:  # whatever is missing, misshapen or out of range proves nothing
            print(f"{path}: NOT PROVED. {type(error).__name__}: {error}")
            statuses.add(1)
    return min(statuses, default=0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]) if sys.argv[1:] else __doc__)
