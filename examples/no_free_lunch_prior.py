"""Lecture A's own proof that no learner of all labellings has an excess risk below 1/4.

It takes 2n points, draws one of their labellings uniformly, and makes the points equally likely. No
learner's worst case is below the Bayes risk of that prior. A point is missed by the sample with
chance (1 - 1/2n)^n, which is at least 1/2, and there any learner errs half of the time.
"""

import itertools
from fractions import Fraction

import minimax as mm

for n in (1, 2, 3):
    points = 2 * n
    game = mm.problems.all_functions(points)
    prior = [
        (Fraction(1, 2**points), [Fraction(labelling[x] == y, points) for x, y in game.outcomes])
        for labelling in itertools.product((0, 1), repeat=points)
    ]
    bayes = mm.verify(mm.bayes_risk(game, n, prior))
    missed = (1 - Fraction(1, points)) ** n
    print(f"n = {n}: the Bayes risk is {bayes} = {float(bayes):.4f}")
    print(f"  at least 1/4: {bayes >= Fraction(1, 4)}; half of Pr(miss): {bayes == missed / 2}")

# The prior is in fact least favourable: the optimal learner's risk at an atom is the value.
optimal = mm.iid_value(game, n)
_, distribution = prior[0]
print(f"At n = {n}, V^iid is {optimal}, and the risk at an atom is {optimal.risk(distribution)}.")
