import minimax as mm
from tests.evaluation.worst_regret.samples import REPEAT
from tests.naive import LOPSIDED

SAMPLES = {
    "forced": lambda: mm.forced_regret(
        LOPSIDED, mm.learners.stateful(1, REPEAT.update, REPEAT.play), 3
    ),
}
