"""Tables, numbers and users' text in LaTeX that needs no package."""

from __future__ import annotations

import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from minimax.base.text import to_text
from minimax.core import display
from minimax.core.decisions.counts import in_order
from minimax.core.interval import Interval
from minimax.export import scales
from minimax.export.records import Record, by_series

_LONGEST_FRACTION = 25  # characters, which is about the width of an interval
_WIDE_DIGITS = 6  # decimals in a wide table by default, as in the coarser default tolerance
_NO_VALUE = "--"
_KINDS = {"seq": r"$\mathcal{V}^{\mathrm{seq}}$", "iid": r"$\mathcal{V}^{\mathrm{iid}}$"}
_MATHEMATICS = {  # for the formulas in a scale's heading
    " / sqrt(n)": r"$/\sqrt{n}$",
    "sqrt(n) *": r"$\sqrt{n}\,\times$",
    "f(n) *": r"$f(n)\,\times$",
    "n *": r"$n\,\times$",
}

# The maths that LaTeX has without a package. Omicron and the capitals that are left out of the
# Greek look like Latin letters, and have no command.
_SYMBOLS = """
    α alpha β beta γ gamma δ delta ε varepsilon ϵ epsilon ζ zeta η eta θ theta ϑ vartheta ι iota
    κ kappa λ lambda μ mu µ mu ν nu ξ xi π pi ρ rho σ sigma ς varsigma τ tau υ upsilon φ varphi
    ϕ phi χ chi ψ psi ω omega Γ Gamma Δ Delta Θ Theta Λ Lambda Ξ Xi Π Pi Σ Sigma Υ Upsilon Φ Phi
    Ψ Psi Ω Omega ≤ leq ≥ geq ≠ neq ≈ approx ≡ equiv ∼ sim ≪ ll ≫ gg ± pm × times ÷ div · cdot
    ⋅ cdot ∞ infty √ surd ∑ sum ∏ prod ∂ partial ∇ nabla ∈ in ∉ notin ⊂ subset ⊆ subseteq ∪ cup
    ∩ cap ∅ emptyset ∀ forall ∃ exists ¬ neg ∧ wedge ∨ vee → to ← gets ↔ leftrightarrow ℓ ell
""".split()  # noqa: SIM905
_ESCAPES = {
    **{symbol: rf"\ensuremath{{\{name}}}" for symbol, name in zip(_SYMBOLS[::2], _SYMBOLS[1::2])},
    **dict(zip("οΑΒΕΖΗΙΚΜΝΟΡΤΧ", "oABEZHIKMNOPTX")),
    **{low: rf"\ensuremath{{_{digit}}}" for digit, low in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    **{high: rf"\ensuremath{{^{digit}}}" for digit, high in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
    **{special: "\\" + special for special in "&%$#_{}"},
    **{option: "{" + option + "}" for option in "[]*"},  # after \\ they would start its options
    "−": r"\ensuremath{-}",
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
}
# What pdflatex sets as it stands: ASCII, the Latin letters of its default font, and common signs.
_PLAIN = re.compile(r"[ -~¡-ª¬-º¼-ÏÑ-Ýß-ïñ-ýÿ-ăĆ-ďĒ-ėĚ-ĥĨ-ĭİ-ķĹ-ľŁ-ňŌ-ťŨ-űŴ-žȘ-ț–—‘’“”†‡•…€™]")


def escaped(text: str) -> str:
    """Users' text, which stays text and never stops LaTeX."""
    text = re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", unicodedata.normalize("NFC", text))
    parts = []
    for known, run in itertools.groupby(text, _is_known):
        if known:
            parts += [_ESCAPES.get(character, character) for character in run]
        else:
            parts.append(_by_engine("".join(run)))
    return "".join(parts)


def _is_known(character: str) -> bool:
    return character in _ESCAPES or bool(_PLAIN.fullmatch(character))


def _by_engine(text: str) -> str:
    r"""XeTeX and LuaTeX, which define \Umathcode, get the text. pdflatex gets its code points."""
    codes = " ".join(f"U+{ord(character):04X}" for character in text)
    printable = "".join(filter(str.isprintable, text))
    return rf"\ifdefined\Umathcode{{{printable}}}\else{{[{codes}]}}\fi{{}}"


def long_table(records: Sequence[Record], digits: int | None) -> str:
    """A line for each value."""
    is_scaled = any(record.scale != "per_round" for record in records)
    header = ["Game", "Quantity", "Setting", "$n$", _unit(records) if is_scaled else "Value"]
    lines = []
    for record in records:
        names = [escaped(record.problem), _kind(record), escaped(record.options)]
        lines.append([*names, str(record.n), _cell(record, digits)])
    return _tabular("lllrl", header, lines)


def wide_table(records: Sequence[Record], digits: int | None) -> str:
    """A line for each n and a column for each game, with each value as one number."""
    columns = by_series(records)
    lines = []
    for n in sorted({record.n for record in records}, key=in_order):
        lines.append([str(n), *(_wide_cell(column.get(n), digits) for column in columns)])
    header = ["$n$", *_headings([next(iter(column.values())) for column in columns])]
    table = _tabular("r" * len(header), header, lines)
    if records and (records[0].scale != "per_round" or all(record.online for record in records)):
        return f"% {_unit(records)}\n{table}"  # for the caption
    return table


def _headings(firsts: Sequence[Record]) -> list[str]:
    """Each column's game, and whatever else tells it from the others."""
    kinds_differ = len({record.kind for record in firsts}) > 1
    settings = {(record.kind, record.options) for record in firsts}
    options_differ = len(settings) > len({kind for kind, _ in settings})
    headings = []
    used: Counter[str] = Counter()
    for record in firsts:
        heading = escaped(record.problem)
        if kinds_differ:
            heading += ", " + _kind(record)
        if options_differ and record.options:
            heading += ", " + escaped(record.options)
        used[heading] += 1
        if used[heading] > 1:
            heading += f" ({used[heading]})"
        headings.append(heading)
    return headings


def _tabular(alignment: str, header: Sequence[str], lines: Sequence[Sequence[str]]) -> str:
    head, *body = (" & ".join(cells) + r" \\" for cells in (header, *lines))
    rule = r"\hline"
    opening = rf"\begin{{tabular}}{{{alignment}}}"
    return "\n".join([opening, rule, head, rule, *body, rule, r"\end{tabular}", ""])


def _kind(record: Record) -> str:
    name = _KINDS.get(record.kind) or escaped(record.kind.replace("_", " "))
    return f"{name} per round" if record.is_per_round else name


def _unit(records: Sequence[Record]) -> str:
    """What the numbers are, for records of one scale."""
    text = scales.heading(records[0].scale, all(record.online for record in records))
    for words, formula in _MATHEMATICS.items():
        text = text.replace(words, formula)
    return text[0].upper() + text[1:]


def _is_short_fraction(bounds: Interval) -> bool:
    return bounds.exact is not None and len(to_text(bounds.exact)) <= _LONGEST_FRACTION


def _wide_cell(record: Record | None, digits: int | None) -> str:
    if record is None:
        return _NO_VALUE
    is_radical = record.algebraic is not None and record.algebraic.degree == 2
    is_short = is_radical or (record.bounds is not None and _is_short_fraction(record.bounds))
    return _cell(record, _WIDE_DIGITS if digits is None and not is_short else digits)


def _cell(record: Record, digits: int | None) -> str:
    """A value. What is not a finished and checked one has its status beside it."""
    if record.bounds is None:
        return f"{_NO_VALUE} ({escaped(record.status)})"
    if record.status == "limit":
        return f"${_interval(record.bounds)}$ (limit)"
    if record.algebraic is not None and digits is None:
        return f"${record.algebraic.latex()}$"
    mark = "" if record.status == "ok" else f" ({escaped(record.status)})"
    return f"${_number(record.bounds, digits)}${mark}"


def _number(bounds: Interval, digits: int | None) -> str:
    if digits is None:
        return str(bounds.lower) if _is_short_fraction(bounds) else _interval(bounds)
    number = display.to_places(bounds.lower, bounds.upper, digits)
    if number is None:
        return _interval(bounds)
    _, shown, exponent = number.as_tuple()
    is_vague = len(shown) == 1 and exponent != -digits
    return _interval(bounds) if is_vague else format(number, "f")


def _interval(bounds: Interval) -> str:
    lower, upper = display.ends(bounds.lower, bounds.upper, 1)
    return re.sub(r"e\+?(-?\d+)", r" \\cdot 10^{\1}", rf"[{lower},\ {upper}]")
