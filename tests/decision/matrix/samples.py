import minimax as mm

SAMPLES = {"plain_risk": lambda: mm.minimax_risk(mm.Problem([[0, 3], [1, 0]]), 2)}
