"""Games in Gambit's strategic form (.nfg), if they have two players and a constant sum.

After ``NFG 1 R``, a file has a title, the players' names, their strategies (counted or named), an
optional comment, and a body in one of two forms::

    3 -3  1 -1  2 -2  4 -4              both players' payoffs, for each pair of strategies
    { { "win" 3, 1 } { "lose" 0, 4 } }  or outcomes with their payoffs, and then
    1 2 2 1                             the number of each pair's outcome, where 0 pays nothing

The pairs are listed with the first player's strategy changing fastest.
"""

from __future__ import annotations

import math
import re
from fractions import Fraction

from minimax.base.errors import InputError, show
from minimax.base.limits import check_cells
from minimax.base.numbers import rational
from minimax.core.labels import label_text
from minimax.tables.grid import Grid, Row, Stored

# A string, a brace, a word or number, or a quote that never closes. Commas count as spaces.
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[{}]|[^\s,{}"]+|"', re.DOTALL)
_COUNT = re.compile(r"\d{1,18}", re.ASCII)

Payoffs = tuple[Fraction, Fraction]


class _Tokens:
    """The tokens of a file, one at a time. At the end, `current` is empty."""

    def __init__(self, text: str, name: str) -> None:
        self._text = text
        self._name = name
        self._matches = _TOKEN.finditer(text)
        self._offset = 0
        self.current = ""
        self.take()

    def take(self) -> str:
        taken = self.current
        following = next(self._matches, None)
        self.current = following[0] if following else ""
        self._offset = following.start() if following else self._offset
        return taken

    def error(self, expected: str) -> InputError:
        line = self._text.count("\n", 0, self._offset) + 1
        found = show(self.current) if self.current else "the end of the file"
        return InputError(f"{self._name}, line {line}: expected {expected}, but found {found}.")

    def expect(self, *allowed: str) -> None:
        if self.current not in allowed:
            raise self.error(" or ".join(map(repr, allowed)))
        self.take()

    def at_string(self) -> bool:
        return len(self.current) > 1 and self.current.startswith('"')

    def string(self) -> str:
        if not self.at_string():
            raise self.error("a name in quotes")
        return re.sub(r'\\(["\\])', r"\1", self.take()[1:-1])

    def strings(self) -> list[str]:
        self.expect("{")
        strings = [self.string() for _ in iter(self.at_string, False)]
        self.expect("}")
        return strings

    def count(self, expected: str, least: int, most: float = math.inf) -> int:
        if not (_COUNT.fullmatch(self.current) and least <= int(self.current) <= most):
            raise self.error(expected)
        return int(self.take())

    def payoff(self) -> Fraction:
        try:
            value = rational(self.current, "A payoff")
        except InputError:
            raise self.error("a payoff") from None
        self.take()
        return value


def read_game(text: str, name: str) -> Grid:
    """The first player's gains, with a row for each of its strategies."""
    tokens = _Tokens(text, name)
    tokens.expect("NFG")
    tokens.expect("1")
    tokens.expect("R", "D")
    tokens.string()  # the title
    players = tokens.strings()
    if len(players) != 2:
        raise InputError(f"{name} has the players {show(players)}, but it needs exactly two.")
    tokens.expect("{")
    down = _strategies(tokens, name)
    across = _strategies(tokens, name)
    tokens.expect("}")
    check_cells(name, len(down), len(across))
    if tokens.at_string():
        tokens.string()  # the comment

    payoffs = _payoffs(tokens, len(down) * len(across))
    if tokens.current:
        raise tokens.error("the end of the file")
    _check_sum(payoffs, down, across, name)

    gains = [Stored(label_text(first)) for first, _ in payoffs]
    rows = [Row(1, ["", *across])]
    rows += [Row(i + 2, [item, *gains[i :: len(down)]]) for i, item in enumerate(down)]
    note = f"the payoffs of the first player, {show(players[0])}"
    return Grid(name, layout="both", notes=(note,)).with_rows(rows)


def _strategies(tokens: _Tokens, name: str) -> list[str]:
    """One player's strategies. Without distinct names, they are numbered from 1 as in Gambit."""
    if tokens.current == "{":
        names = tokens.strings()
        if not names:
            raise InputError(f"{name} has a player with no strategy.")
        if "" not in names and len(set(names)) == len(names):
            return names
        count = len(names)
    else:
        count = tokens.count("a number of strategies", least=1)
    check_cells(name, count, 1)
    return [str(i) for i in range(1, count + 1)]


def _payoffs(tokens: _Tokens, pairs: int) -> list[Payoffs]:
    if tokens.current != "{":
        return [(tokens.payoff(), tokens.payoff()) for _ in range(pairs)]
    tokens.expect("{")
    outcomes = [(Fraction(0), Fraction(0))]
    while tokens.current == "{":
        tokens.expect("{")
        tokens.string()
        outcomes.append((tokens.payoff(), tokens.payoff()))
        tokens.expect("}")
    tokens.expect("}")
    last = len(outcomes) - 1
    expected = f"the number of an outcome, from 0 to {last}"
    return [outcomes[tokens.count(expected, least=0, most=last)] for _ in range(pairs)]


def _check_sum(payoffs: list[Payoffs], down: list[str], across: list[str], name: str) -> None:
    first_sum = payoffs[0][0] + payoffs[0][1]
    for k, (first, second) in enumerate(payoffs):
        if first + second != first_sum:
            j, i = divmod(k, len(down))
            raise InputError(
                f"{name} is not a constant-sum game: the payoffs sum to {show(first_sum)} at "
                f"{show((down[0], across[0]))}, but to {show(first + second)} at "
                f"{show((down[i], across[j]))}. It has equilibria in place of a minimax value."
            )
