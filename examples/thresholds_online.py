"""Thresholds are easy to learn from a sample, and hard to learn online.

More points do not let thresholds do more on a sample of n: they label it in n + 1 ways at most. An
adversary who chooses each point after the last label runs a binary search, and with 2^n - 1 points
that fits every pattern of n signs.
"""

import minimax as mm

N = 4

print(f"n = {N}\npoints   VC   Ldim   labellings   on a tree   Rad^worst   Rad^seq   V^seq")
for points in (1, 3, 7, 15):
    game = mm.problems.thresholds(points)
    on_sample = mm.rademacher(game, N, of="losses")
    on_tree = mm.rademacher(game, N, of="losses", kind="sequential")
    print(
        f"{points:6} {mm.vc_dimension(game):4} {mm.littlestone_dimension(game):6}"
        f" {mm.growth(game, N):12} {mm.growth(game, N, sequential=True):11}"
        f" {float(on_sample):11.4f} {float(on_tree):9.4f} {float(mm.seq_value(game, N)):7.4f}"
    )

print("\nOn a sample the complexity falls with n, however many points there are:")
for n in (1, 2, 4, 8, 12):
    spread_out = mm.rademacher(mm.problems.thresholds(n), n, of="hypotheses", sample=range(n))
    print(f"  {n:2} distinct points: {float(spread_out) / 2:.4f}")

search = mm.rademacher("thresholds:15", N, of="hypotheses", kind="sequential").witness
path = []
while search:
    path.append(search.point)
    search = search.branches[1]
print(f"\nThe worst tree is a binary search. While the signs are 1, it shows {path}.")
