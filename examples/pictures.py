"""What do the optimal strategies look like? Give a file's name to save the manual's picture."""

import sys

import matplotlib.pyplot as plt

import minimax as mm

game = mm.Problem([[0, 3], [1, 0]], decisions=["walk", "umbrella"], outcomes=["dry", "rain"])
batch, online = mm.iid_value(game, 5), mm.seq_value(game, 20)
figure, (left, right) = plt.subplots(1, 2, figsize=(11, 3.8), layout="constrained")
mm.plots.risk(batch, ax=left)
mm.plots.strategy(online, ax=right)
print(f"V^iid at n = 5 is {batch:.4f}, and V^seq at n = 20 is {online:.4f}.")
if sys.argv[1:]:
    figure.savefig(sys.argv[1], dpi=90)
