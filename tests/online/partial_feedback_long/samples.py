"""Small solutions of this game's method: one for each kind of lower bound."""

import minimax as mm

APPLE = mm.problems.apple_tasting()
# So little memory that the exact program is not tried.
TIGHT = {"memory_limit": 10**6}

SAMPLES = {
    "hidden_state_pseudo": lambda: mm.seq_value(
        APPLE, 6, regret=mm.regrets.pseudo(), tol="1/50", **TIGHT
    ),
    "hidden_state_gaps": lambda: mm.seq_value(APPLE, 6, tol="1/50", **TIGHT),
    "hidden_state_oblivious": lambda: mm.seq_value(
        APPLE, 6, adversary="oblivious", tol="1/8", **TIGHT
    ),
    "sequence_form_pseudo": lambda: mm.seq_value(APPLE, 2, regret=mm.regrets.pseudo(), tol=0),
}
