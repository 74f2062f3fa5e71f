"""The kinds of proof. Each is plain data that holds both strategies and can play them."""

from minimax.model.proofs.base import Proof
from minimax.model.proofs.convex import ConvexRecursion, ConvexSample, ScoredConvex
from minimax.model.proofs.counts import Counts
from minimax.model.proofs.labellings import FreshPoints, MajorityVote
from minimax.model.proofs.recursion import Equilibrium, Recursion
from minimax.model.proofs.sample import Assignment, Pac, Sample
from minimax.model.proofs.tabulated import Scored, SequenceForm

_KINDS: tuple[type[Proof], ...] = (
    Assignment,
    ConvexRecursion,
    ConvexSample,
    Counts,
    Equilibrium,
    FreshPoints,
    MajorityVote,
    Pac,
    Recursion,
    Sample,
    Scored,
    ScoredConvex,
    SequenceForm,
)
METHODS = {kind.method: kind for kind in _KINDS}
