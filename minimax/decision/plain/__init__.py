"""The minimax risk of a plain table: V^iid with no comparator.

**Definition.** Nature picks a distribution P over the outcomes. A rule sees n draws and picks a
decision y, and its risk is the expected loss L(y) on one more draw. The value is

    inf_rule sup_P E L(y).

**Why the data do not help.** Let v be the value of the table as a matrix game, with the optimal
strategies q and p. The rule that ignores its sample and plays q loses at most v under every P. If
P is p, then every decision loses at least v, whatever was seen. So the value is v for every n, and
`decision.matrix` finds it exactly. What data can reduce is the *excess* risk, which is
`statistical.iid`.
"""
