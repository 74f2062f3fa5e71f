"""Whether a table holds gains or losses. One whose own words suggest gains must be told which."""

from __future__ import annotations

import re
from collections.abc import Iterable

from minimax.base.errors import InputError, Keyword, Message, show
from minimax.base.numbers import flag


def _words(pattern: str) -> re.Pattern[str]:
    """A pattern for whole words, which finds profit in profit_2024, but not gain in against."""
    return re.compile(rf"(?<![^\W\d_])({pattern})(?![^\W\d_])", re.IGNORECASE)


_GAINS = _words(
    r"(net|gross)?(profit|pay[- _]?off|gain|reward|revenue|income|earning|return|win|winning"
    r"|benefit|yield|bénéfice|beneficio|ganancia|lucro)s?|profitability|utilit(y|ies|é)|npv|emv"
    r"|utilidad(es)?|won|earned|sales|roi|p ?& ?l"
    r"|gewinne?|nutzen|ertrag|auszahlung\w*|прибыль|выигрыш"
)
_LOSSES = _words(
    r"(cost|regret|expense|expenditure|damage|coût|perte|costo|coste|pérdida)s?|loss(es)?"
    r"|penalt(y|ies)|\w*kosten|verluste?"
)
_DECISIONS = re.compile(r"^(decision|action|alternative|plan)s?$", re.IGNORECASE)
_MONEY = re.compile(r"[$£¥€\u20a0-\u20c0]|\b(USD|EUR|GBP|JPY|CHF|(?i:dollars|euros))\b")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")

SAY_WHICH = Message(
    "Say ",
    Keyword("gains", True),
    " if more is better, or ",
    Keyword("gains", False),
    " if less is.",
)


def speaks_of_a_game(text: str) -> bool:
    """Whether a title names gains, losses or decisions."""
    return any(words.search(_CAMEL_HUMP.sub(" ", text)) for words in (_GAINS, _LOSSES, _DECISIONS))


def holds_gains(
    gains: object, name: str, titles: Iterable[str], nearby: Iterable[str], priced: bool = False
) -> bool:
    """Read the argument `gains`. ``None`` means losses, if the table shows no sign of gains.

    `titles` describe the entries, and `nearby` text only may. `priced` says that they are money.
    """
    if gains is not None:
        return flag(gains, "gains")
    titles = list(titles)
    for text in (*titles, *nearby):
        if _GAINS.search(_CAMEL_HUMP.sub(" ", text)):
            raise InputError(Message(f"{show(text)} in {name} speaks of gains. ", SAY_WHICH))
    is_money = priced or any(map(_MONEY.search, titles))
    if is_money and not any(_LOSSES.search(_CAMEL_HUMP.sub(" ", title)) for title in titles):
        question = f"The entries of {name} are money, and nothing says that they are costs. "
        raise InputError(Message(question, SAY_WHICH))
    return False
