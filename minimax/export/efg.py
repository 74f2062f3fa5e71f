"""The extensive form of an online game, in Gambit's ``.efg`` format.

The file lists the game tree in preorder. In each round the learner moves and then the adversary,
whose information sets hide what it may not know, so the two moves are in effect simultaneous.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Hashable, Sequence
from decimal import Decimal
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.errors import InputError, LimitError
from minimax.base.limits import GAME_NODES, about, power
from minimax.base.numbers import Indices, histogram
from minimax.base.writing import FilePath, writable_target, write_text
from minimax.core import display
from minimax.core.convex import ConvexProblem
from minimax.core.histories import Events
from minimax.core.labels import Label, label_text
from minimax.core.problem import Problem
from minimax.core.question import AnyProblem
from minimax.core.regrets.notion import Notion
from minimax.core.supervised import SupervisedProblem
from minimax.numerics.machines.machine import machine_of
from minimax.online.other_regrets_oblivious.tree import tree_of
from minimax.online.questions import SeqQuestion
from minimax.problems.names import as_problem

_LEARNER, _ADVERSARY = 1, 2  # the players' numbers in the file
# A round counts as so many nodes at least, which keeps even a game with one decision and one
# outcome within Python's depth of recursion.
_NODES_A_ROUND = 2000
_LONGEST_PART = 2**31 - 1  # OpenSpiel reads the parts of a fraction as 32-bit integers
_PAYOFF_DIGITS = 40  # of a payoff that neither such a fraction nor a decimal can hold


def write_efg(
    problem: AnyProblem | str,
    n: int,
    path: FilePath,
    *,
    adversary: str = "adaptive",
    randomized: bool = True,
    realizable: bool = False,
    regret: Notion | str | None = None,
) -> None:
    """Write the game of `seq_value` as a file that Gambit and OpenSpiel load.

    Player 1 is the learner, and is paid minus the regret per round, so player 2's value is V^seq.
    The tree has (decisions * outcomes)^n leaves, and the cost is linear in their number.

    Labels are written in the printable ASCII that every reader takes. Accents are dropped, other
    characters become their code points, and a double quote or a backslash is replaced. Labels that
    would then coincide are numbered.

    OpenSpiel refuses a fraction with parts above 2**31, so such a payoff is written as a decimal.
    If that decimal has no end, it is rounded to 40 digits.

    Parameters
    ----------
    problem
        A `Problem`, a `SupervisedProblem`, or a name in the catalogue.
    n
        The number of rounds.
    path
        The file to write. It appears whole or not at all.
    adversary
        ``"adaptive"`` or ``"oblivious"``.
    randomized, realizable, regret
        As in `seq_value`.

    Raises
    ------
    InputError
        If the game is convex, the adversary stochastic, the regret `pseudo` or the learner
        deterministic under partial feedback, or if the file cannot be written.
    LimitError
        If the tree has too many leaves.

    Examples
    --------
    >>> import pathlib, tempfile, minimax as mm
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "game.efg")
    ...     mm.write_efg(mm.problems.prediction(), 1, path)
    ...     print(path.read_text().splitlines()[0])
    EFG 2 R "V^seq at n = 1, adaptive adversary" { "Learner" "Adversary" }
    """
    problem = as_problem(problem)
    question = SeqQuestion.ask(problem, n, adversary, randomized, realizable, regret)
    if isinstance(problem, ConvexProblem) or question.iid_data:
        raise InputError(
            "An extensive form needs a finite game, and an adaptive or oblivious adversary."
        )
    if question.regret is not None and question.regret.name == "pseudo":
        raise InputError(
            "Pseudo-regret is a maximum of expected values, which no payoff at a leaf expresses. "
            "Write the game with the usual regret."
        )
    if question.partial_feedback and not question.randomized:
        raise InputError(
            "Under partial feedback, no tree keeps a learner from gaining by a coin. "
            "Write the game of a randomized learner."
        )
    writable_target(path)
    plain = problem.to_table() if isinstance(problem, SupervisedProblem) else problem
    branches = len(plain.decisions) * len(plain.outcomes)
    leaves = max(power(branches, question.n), question.n * _NODES_A_ROUND)
    if leaves > GAME_NODES:
        raise LimitError(
            f"The extensive form has {about(leaves)} leaves, and the limit is {GAME_NODES:,}. "
            "Use a smaller n."
        )
    if question.regret is None:
        writer = _Writer(question, plain)
    else:
        regret = question.regret.settled(problem, question.n, Budget())
        writer = _MachineWriter(question, plain, regret)
    writer.subtree((), ())
    write_text(path, "\n".join(writer.lines) + "\n")


def _payoff(value: Fraction) -> str:
    if max(abs(value.numerator), value.denominator) <= _LONGEST_PART:
        return str(value)
    digits = _PAYOFF_DIGITS
    places = value.denominator.bit_length()  # no decimal that ends has more
    if pow(10, places, value.denominator) == 0:
        digits = places + value.numerator.bit_length()
    return format(Decimal(display.decimal(value, digits)), "f")


def _ascii(text: str) -> str:
    """Printable ASCII with single spaces inside it, and nothing that needs an escape."""
    text = re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", unicodedata.normalize("NFC", text))
    text = "".join(map(_ascii_character, text))
    return text.strip().replace('"', "'").replace("\\", "/")


def _ascii_character(character: str) -> str:
    base = unicodedata.normalize("NFD", character)[0]  # e for é, but also = for ≠
    if character.isascii() or (base.isascii() and base.isalpha()):
        return base
    return f"<U+{ord(character):04X}>"


def _quoted(labels: Sequence[Label]) -> list[str]:
    texts = [_ascii(label_text(item)) for item in labels]
    usable = set(texts) - {"", "{", "}"}  # a reader may take a lone brace for the end of the list
    if len(usable) < len(texts):
        texts = [f"{i}: {text}".strip() for i, text in enumerate(texts)]
    return [f'"{text}"' for text in texts]


class _Writer:
    """The lines of the file. `plain` is the question's game as a table of whole decisions."""

    def __init__(self, question: SeqQuestion, plain: Problem) -> None:
        self._question = question
        self._table = SeqQuestion(plain, question.n, question.adversary).table
        self._events = Events(plain, question.partial_feedback)
        self._decisions = _quoted(plain.decisions)
        self._outcomes = _quoted(plain.outcomes)
        # For each player, the number of the information set in which it knows a given thing.
        self._sets: dict[int, dict[Hashable, int]] = {_LEARNER: {}, _ADVERSARY: {}}
        self._leaves = 0
        self.lines = [f'EFG 2 R "{question.describe()}" {{ "Learner" "Adversary" }}']

    def subtree(self, decisions: Indices, outcomes: Indices) -> None:
        """Write all that can follow these rounds."""
        allowed = []
        if len(outcomes) < self._question.n:
            allowed = self._allowed_after(decisions, outcomes)
        if not allowed:
            regret = self._regret(decisions, outcomes) / self._question.n
            self._leaves += 1
            self.lines.append(f't "" {self._leaves} "" {{ {_payoff(-regret)} {_payoff(regret)} }}')
            return
        seen = tuple(map(self._events.seen, decisions, outcomes))
        self._move(_LEARNER, (decisions, seen), self._decisions)
        for d in range(len(self._decisions)):
            knows = (self._shown_to_adversary(decisions, d), outcomes)
            self._move(_ADVERSARY, knows, [self._outcomes[z] for z in allowed])
            for z in allowed:
                self.subtree((*decisions, d), (*outcomes, z))

    def _allowed_after(self, decisions: Indices, outcomes: Indices) -> list[int]:
        """Every outcome, or in a realizable game those that some hypothesis still fits."""
        width, allows = self._table.outcome_count, self._question.table.allows
        return [z for z in range(width) if allows(histogram((*outcomes, z), width))]

    def _shown_to_adversary(self, earlier: Indices, current: int) -> Indices:
        if not self._question.randomized:
            return (*earlier, current)  # a learner with no coin can be foreseen
        if self._question.adversary == "adaptive":
            return earlier
        return ()

    def _move(self, player: int, knows: Hashable, actions: Sequence[str]) -> None:
        sets = self._sets[player]
        number = sets.setdefault(knows, len(sets) + 1)
        self.lines.append(f'p "" {player} {number} "{player}:{number}" {{ {" ".join(actions)} }} 0')

    def _regret(self, decisions: Indices, outcomes: Indices) -> Fraction:
        """The total regret of a whole game."""
        table = self._table
        loss = sum(table.loss[d][z] for d, z in zip(decisions, outcomes))
        return Fraction((loss - table.best(histogram(outcomes, table.outcome_count))) * table.unit)


class _MachineWriter(_Writer):
    """The lines for another notion of regret, which may forbid outcomes and end a game early."""

    def __init__(self, question: SeqQuestion, plain: Problem, regret: Notion) -> None:
        super().__init__(question, plain)
        self._machine = machine_of(plain, regret, question.n, Budget())
        if question.adversary == "oblivious" and question.randomized:
            tree_of(self._machine.successor, question.n, Budget())  # refuses what it cannot know

    def _followed(self, decisions: Indices, outcomes: Indices) -> tuple[int, int]:
        """The regret so far, in units, and the state."""
        total = state = 0
        for d, z in zip(decisions, outcomes):
            increase, state = self._machine.move(state, d, z)
            total += increase
        return total, state

    def _allowed_after(self, decisions: Indices, outcomes: Indices) -> list[int]:
        _, state = self._followed(decisions, outcomes)
        return [z for z, is_allowed in enumerate(self._machine.allowed(state)) if is_allowed]

    def _regret(self, decisions: Indices, outcomes: Indices) -> Fraction:
        total, _ = self._followed(decisions, outcomes)
        return total * self._machine.unit
