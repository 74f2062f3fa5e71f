import minimax as mm
from tests.naive import LOPSIDED

SAMPLES = {
    "sequence_plays": lambda: mm.seq_value(
        LOPSIDED, 3, regret=mm.regrets.switching("1/2"), adversary="oblivious"
    ),
}
