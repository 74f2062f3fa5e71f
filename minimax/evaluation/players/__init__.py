"""A user's learner or adversary becomes a table, and all that is proved is about that table.

Every player is treated as a *machine*: in the state s it plays q(s), and the *event* that it then
sees, an outcome or a (decision, signal) pair, leads to its next state. A plain function's state is
its history or, if it declares that it ignores order, the counts of the events (`plain`). No other
merge or symmetry is used, since a user's player need not respect any.

``explorer``    calls the player, and numbers its states as they are met
``audit``       calls it again, to catch a player that is no function of its state
``size``        refuses a plain function that has too many histories
``tabulation``  pairs the states with the counts of the outcomes, for samples and convex games
``table``       the table as a proof holds it, which ``check_table`` and ``play_table`` read
"""
