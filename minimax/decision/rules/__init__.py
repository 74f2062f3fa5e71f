"""What the methods for statistical decision problems share. No route leads here.

A rule is a function of the counts, since the order of independent draws says nothing about the
parameter. Every proof holds it as `Runs`, in the order of `core.decisions.counts`.

- ``tabulation`` calls a user's rule on all counts, and tests the table that it gives.
- ``exact`` solves the game against finitely many parameters, with the counts in ``groups``.
- ``floor`` finds a risk that no amount of data gets below.
- ``play`` plays a rule's table, and ``check`` has what the checks share.
"""
