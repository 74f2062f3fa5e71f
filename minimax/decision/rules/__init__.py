"""What the games for statistical decision problems share. No route leads here.

A rule is a function of the counts, since the order of independent draws says nothing about the
parameter. Every proof holds it as `Runs`, in the order of `core.decisions.counts`.

``tabulation``  calls a user's rule on all counts, and tests the table that it gives
``play``        plays such a table, and lists it for `Solution.table`
"""
