import minimax as mm
from tests.naive import LOPSIDED

R = mm.regrets
ONE_ERROR = R.Regret(0, lambda ones, d, z: None if ones + z > 1 else (f"{d + z}/3", ones + z))

SAMPLES = {
    "state_plays": lambda: mm.seq_value(LOPSIDED, 3, regret=R.swap()),
    "state_plays_user": lambda: mm.seq_value(LOPSIDED, 3, regret=ONE_ERROR, tol=0),
}
