"""A user's own notion of regret, and its tabulation.

``step`` is called here and nowhere else. Solvers, checks and files see only the table.
"""

from __future__ import annotations

import inspect
import itertools
import uuid
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from typing import Any, Protocol

import numpy as np

from minimax.base.arrays import Integers
from minimax.base.budget import Budget
from minimax.base.errors import InputError, LimitError, show
from minimax.base.numbers import Number, common_denominator, rational
from minimax.core.labels import Label
from minimax.core.question import AnyProblem, Options, finite
from minimax.core.regrets.notion import FORBIDDEN, UNLISTED, Notion, Transitions
from minimax.core.table import Finite

Step = Callable[[Any, Any, Any], tuple[Number, Hashable] | None]
_Move = tuple[Fraction | int, Hashable] | None  # what `step` returned, checked

# Entries of a table, each of which is two calls of `step`. States that never merge pass this in
# seconds, where the default limits of time and memory would take minutes to stop them.
MOST_MOVES = 2**22
MOST_ENDLESS_MOVES = 2**19  # without a horizon, where infinitely many states are a likely mistake
_MOVE_BYTES = 100  # two entries in lists, with their copies in arrays
_ADVICE = "Give the Regret fewer states, or use a smaller n"


class _Solved(Protocol):
    """What `Regret.matches` reads of a `Solution`."""

    @property
    def problem(self) -> AnyProblem: ...

    @property
    def options(self) -> Options: ...

    @property
    def n(self) -> int: ...

    @property
    def kind(self) -> str: ...


class Regret(Notion):
    """A notion of regret of your own, given by a state and its changes.

    The regret of a game is the sum of the increases. To charge something at the end, such as the
    best comparator's loss, charge its change in each round. The cost is two calls of `step` for
    each reachable state, decision and outcome, so keep the state as small as it can be.

    A solution and its certificate hold `step` as a table, and never as code.

    Parameters
    ----------
    start
        The state before the first round. States are hashable, and equal states are merged.
    step
        ``step(state, decision, outcome)`` gets labels, and returns ``(increase in regret, next
        state)``, or ``None`` if the outcome is forbidden, which may not depend on the decision.
        Where every outcome is forbidden, the game ends. Equal arguments must give equal answers.

    Raises
    ------
    InputError
        If `start` is not hashable, or `step` is no function of three arguments.

    Examples
    --------
    The learner's total loss in guessing bits, of which at most one may be a 1:

    >>> import minimax as mm
    >>> def step(ones, guess, bit):
    ...     if ones + bit > 1:
    ...         return None
    ...     return int(guess != bit), ones + bit
    >>> print(mm.seq_value(mm.problems.prediction(), 3, regret=Regret(0, step), tol=0).total)
    7/8
    """

    start: Hashable
    step: Step

    def __init__(self, start: Hashable, step: Step) -> None:
        _require_hashable(start, "start")
        _require_step(step)
        # Functions cannot be compared, so each Regret gets a random number as its parameter. That
        # keeps two of them apart wherever notions are compared.
        super().__init__("user", Fraction(uuid.uuid4().int))
        vars(self).update(start=start, step=step)  # the class is frozen

    def settled(self, problem: AnyProblem, rounds: int | None, budget: Budget) -> Notion:
        return Notion("user", transitions=_Tabulation(self, finite(problem), budget).run(rounds))

    def matches(self, solution: _Solved) -> bool:
        """Whether a solution, perhaps from someone's certificate, is about this regret.

        `verify` proves a value for the table in a certificate. This shows that the table gives the
        increases of `step` along every history of its game, whatever its states are called.
        The cost is about that of tabulating `step`.

        Parameters
        ----------
        solution
            A `Solution`.

        Returns
        -------
        bool
            ``False`` also if the solution's regret is built in.

        Raises
        ------
        InputError
            If `solution` is no `Solution`, or `step` breaks a rule.
        LimitError
            If `step` has too many states.

        Examples
        --------
        >>> import minimax as mm
        >>> errors = Regret(None, lambda state, guess, bit: (int(guess != bit), None))
        >>> solution = mm.seq_value(mm.problems.prediction(), 2, regret=errors)
        >>> errors.matches(solution), Regret(None, lambda *move: (1, None)).matches(solution)
        (True, False)
        """
        if not isinstance(getattr(solution, "options", None), Options):
            raise InputError(f"solution is {show(solution)}, but it must be a Solution.")
        notion = solution.options.get("regret")
        if not isinstance(notion, Notion) or notion.transitions is None:
            return False
        asker = _Tabulation(self, finite(solution.problem), Budget())
        rounds = None if solution.kind == "geometric" else solution.n
        return asker.agrees_with(notion.transitions, rounds)


def _require_hashable(state: object, name: str) -> None:
    try:
        hash(state)
    except TypeError:
        raise InputError(
            f"{name} is {show(state)}, but a state must be hashable. Use a number or a tuple."
        ) from None


def _require_step(step: object) -> None:
    rule = f"step is {show(step)}, but it must be a function of (state, decision, outcome)."
    if not callable(step):
        raise InputError(rule)
    try:
        inspect.signature(step, follow_wrapped=False).bind(None, None, None)
    except TypeError:
        raise InputError(rule) from None
    except ValueError:
        pass  # compiled functions need not tell their signature


class _Tabulation:
    """Numbers the states breadth first, and lists the moves of each in one flat table."""

    def __init__(self, regret: Regret, problem: Finite, budget: Budget) -> None:
        self._step = regret.step
        self._budget = budget
        self._shape = (len(problem.decisions), len(problem.outcomes))
        self._pairs = list(itertools.product(problem.decisions, problem.outcomes))
        self._states = [regret.start]
        self._number: dict[Hashable, int] = {regret.start: 0}
        self._increases: list[Fraction | int] = []
        self._successors: list[int] = []

    def run(self, rounds: int | None) -> Transitions:
        done, previous = 0, 1
        for depth in itertools.count(1):
            level = range(done, len(self._states))
            if not level:
                break
            # The next level is expected to grow as this one did, which refuses a round earlier.
            expected = 0 if depth == rounds else len(level) ** 2 // previous
            self._require_room(level.stop + expected, rounds)
            for row in level:
                self._add(row, is_last=depth == rounds)
            self._confirm(level[0])  # early, since a step that changes may never stop adding states
            done, previous = level.stop, len(level)
        # Backwards, so that answers which alternate from call to call are out of phase.
        for row in reversed(range(done)):
            self._confirm(row)
        return self._table()

    def agrees_with(self, table: Transitions, rounds: int | None) -> bool:
        """Follow `step` and a table together. A pair holds their states after one history."""
        level = [(self._states[0], 0)]
        seen = set(level)
        for depth in itertools.count(1):
            self._require_room(len(seen), rounds)
            following = []
            for state, row in level:
                listed = zip(table.increase.array[row].flat, table.successor.array[row].flat)
                for move, (increase, successor) in zip(self._moves(state), listed):
                    if (move is None) != (successor == FORBIDDEN):
                        return False
                    if move is not None and move[0] * table.denominator != int(increase):
                        return False
                    if move is not None and successor != UNLISTED:
                        following.append((move[1], int(successor)))
            level = list(set(following) - seen)
            seen.update(level)
            if not level or depth == rounds:
                break
        return True

    def _moves(self, state: Hashable) -> list[_Move]:
        """What `step` says of each decision and outcome."""
        moves = [self._ask(state, *pair) for pair in self._pairs]
        outcomes = self._shape[1]
        for i in range(outcomes, len(moves)):
            if (moves[i] is None) != (moves[i % outcomes] is None):
                raise InputError(
                    f"In the state {show(state)}, step forbids the outcome "
                    f"{show(self._pairs[i][1])} after some decisions only. Whether an outcome is "
                    "forbidden may not depend on the decision."
                )
        return moves

    def _ask(self, state: Hashable, decision: Label, outcome: Label) -> _Move:
        self._budget.check(advice=_ADVICE)
        answer = self._step(state, decision, outcome)
        if answer is None:
            return None
        try:
            if not isinstance(answer, tuple | list) or len(answer) != 2:
                raise InputError("It must return (increase in regret, next state), or None.")
            increase, following = answer
            _require_hashable(following, "The next state")
            if type(increase) is int:
                return increase, following
            return rational(increase, "The increase"), following
        except InputError as error:
            call = f"step{show((state, decision, outcome))}"
            raise InputError(f"{call} returned {show(answer)}. {error}") from None

    def _add(self, row: int, is_last: bool) -> None:
        for move in self._moves(self._states[row]):
            if move is None:
                self._increases.append(0)
                self._successors.append(FORBIDDEN)
                continue
            increase, following = move
            if not is_last and following not in self._number:
                self._number[following] = len(self._states)
                self._states.append(following)
            self._increases.append(increase)
            self._successors.append(UNLISTED if is_last else self._number[following])

    def _confirm(self, row: int) -> None:
        """Ask about a state again, in the opposite order."""
        state, first = self._states[row], row * len(self._pairs)
        for i in reversed(range(len(self._pairs))):
            move, successor = self._ask(state, *self._pairs[i]), self._successors[first + i]
            if move is None:
                same = successor == FORBIDDEN
            else:
                leads_there = successor in (UNLISTED, self._number.get(move[1]))
                same = leads_there and move[0] == self._increases[first + i]
            if not same:
                raise InputError(
                    f"step{show((state, *self._pairs[i]))} gave two different answers. It must "
                    "depend on its arguments alone, and return states that compare by value."
                )

    def _require_room(self, states: int, rounds: int | None) -> None:
        moves = states * len(self._pairs)
        self._budget.require(moves, "moves of the Regret", _MOVE_BYTES, _ADVICE)
        if rounds is None and moves > MOST_ENDLESS_MOVES:
            raise LimitError(
                f"The Regret is heading for {states:,} states, and the limit is "
                f"{MOST_ENDLESS_MOVES:,} moves among them. A game with no horizon needs finitely "
                "many reachable states, so cap whatever grows."
            )
        if moves > MOST_MOVES:
            raise LimitError(
                f"The Regret is heading for {states:,} states, and the limit is {MOST_MOVES:,} "
                f"moves among them. {_ADVICE}."
            )

    def _table(self) -> Transitions:
        denominator = common_denominator(map(Fraction, set(self._watched(self._increases))))
        each = _MOVE_BYTES + denominator.bit_length() // 8
        self._budget.require(len(self._increases), "moves of the Regret", each, _ADVICE)
        numerators = [
            increase.numerator * (denominator // increase.denominator)
            for increase in self._watched(self._increases)
        ]
        shape = (len(self._states), *self._shape)
        increase = np.array(numerators, dtype=object).reshape(shape)
        successor = np.array(self._successors, dtype=np.int64).reshape(shape)
        return Transitions(denominator, Integers(increase), Integers(successor))

    def _watched(self, increases: list[Fraction | int]) -> Iterator[Fraction | int]:
        return self._budget.watch(increases, _ADVICE)
