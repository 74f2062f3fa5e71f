"""How many more mistakes does a learner make if it sees a label only when it predicts 1?"""

import minimax as mm

in_view = mm.problems.thresholds(3)
tasting = in_view.with_feedback("apple")
columns = {
    "full information": (in_view, {}),
    "apple, oblivious": (tasting, {"adversary": "oblivious"}),
    "apple, adaptive": (tasting, {}),
    "apple, no coin": (tasting, {"randomized": False}),
}

print("Optimal mistakes for thresholds on 3 points, when some threshold is right")
print("n", *(f"{name:>17}" for name in columns))
for n in range(1, 5):
    values = [mm.seq_value(game, n, realizable=True, **own) for game, own in columns.values()]
    print(n, *(f"{float(value.total):>17.3f}" for value in values))
