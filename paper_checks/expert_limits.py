"""R(n) / sqrt(n) approaches a limit for 2 to 5 experts.

The distance must at least halve each time that n grows fourfold, and stay below 1 / (2n). That is
evidence for a limit, and no proof. The constants are published results, and none is ours.
"""

import math

import minimax as mm
from paper_checks import Line, roughly

LIMITS = {
    2: math.sqrt(1 / (2 * math.pi)),
    3: math.sqrt(8 / (9 * math.pi)),
    4: math.sqrt(math.pi / 8),
    5: 45 * math.pi**1.5 / (256 * math.sqrt(2)),
}


def check(quick):
    for count, limit in LIMITS.items():
        before = math.inf
        for n in (8, 32) if quick else (8, 32, 128):
            total = mm.seq_value(mm.problems.experts(count), n, tol=1e-6).total
            ratio = float(total) / math.sqrt(n)
            distance = abs(ratio - limit)
            verdict = roughly(distance < min(before / 2, 1 / (2 * n)))
            yield Line(f"{count} experts, n = {n}", f"{ratio:.6f}", f"-> {limit:.6f}", verdict)
            before = distance
