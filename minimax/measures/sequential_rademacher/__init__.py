"""The sequential Rademacher complexity, in which each point may depend on the earlier signs.

Let g_z be the column of the functions' values at z, and s their signed sums so far. With r rounds
left,

    W_0(s) = max_g s_g
    W_r(s) = max_z ( W_{r-1}(s + g_z) + W_{r-1}(s - g_z) ) / 2,        Rad^seq = W_n(0) / n.

Only the gaps between the sums matter, and the signs are symmetric, so the sums may as well be
losses. Then the states are those of V^seq for the table of *signed columns*, which has the outcomes
g_z and -g_z. `online.full_information` lists them, and drops what cannot catch up. But no matrix
game is solved here: a round is a mean and a maximum.

The best z in each state is a tree, which proves the lower bound. The table of W proves the upper.

>>> import minimax as mm
>>> print(mm.rademacher(mm.problems.experts(3), 4, kind="sequential"))
17/64
"""
