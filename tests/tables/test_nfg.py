import pytest

import minimax as mm
from minimax.tables.read import settles_gains

HEAD = 'NFG 1 R "A \\"quoted\\" title {" { "Ann" "Bob" }\n'
NAMES = '{ { "up" "down" } { "l" "m" "r" } } "a comment"\n'
PAYOFFS = "1 -1  0 0  1/2 -0.5  -3 3  -3 3  1 -1"
OUTCOMES = '{ { "" 1, -1 } { "b" 1/2, -1/2 } { "c" -3 3 } }\n1 0 2 3 3 1'
GAINS = [[1, "1/2", -3], [0, -3, 1]]


@pytest.mark.parametrize("body", [PAYOFFS, OUTCOMES])
def test_both_forms_give_the_first_players_gains(body, save):
    named = mm.read_table(save(HEAD + NAMES + body, "game.nfg"))
    assert named == mm.Problem(GAINS, gains=True, decisions=["up", "down"], outcomes=[*"lmr"])
    counted = mm.read_table(save(HEAD + "{ 2 3 }\n" + body, "game.NFG"))
    assert counted == mm.Problem(GAINS, gains=True, decisions=[1, 2], outcomes=[1, 2, 3])


def test_the_sum_need_not_be_zero(save):
    game = mm.read_table(save(HEAD + "{ 1 2 } 3 7 4 6", "game.nfg"))
    assert game.loss == ((-3, -4),)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (HEAD + NAMES + PAYOFFS.replace("-0.5", "2"), r"sum to 0 .* 5/2 at \('up', 'm'\)"),
        (HEAD + '{ 1 2 } { { "" 3 1 } } 1 0', "not a constant-sum game"),
        (HEAD.replace('"Bob"', '"Bob" "Eve"') + "{ 1 1 1 } 0 0 0", "exactly two"),
        (HEAD + NAMES + PAYOFFS[:-2], "line 3: expected a payoff, but found the end"),
        (HEAD + NAMES + PAYOFFS + " 5", "expected the end of the file, but found '5'"),
        (HEAD + NAMES + OUTCOMES[:-1] + "4", "from 0 to 3"),
        (HEAD + "{ 0 2 }", "a number of strategies"),
        ('NFG 1 R "never closed', "a name in quotes"),
        ('EFG 2 R "" { "Ann" "Bob" }', "expected 'NFG'"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_any_other_game_is_refused_with_the_reason(content, cause, save):
    with pytest.raises(mm.InputError, match=cause):
        mm.read_table(save(content, "game.nfg"))


def test_a_huge_game_is_refused_at_once(save):
    with pytest.raises(mm.LimitError):
        mm.read_table(save(HEAD + "{ 1000000000 1000000000 }", "game.nfg"))


def test_the_format_settles_gains(save):
    path = save(HEAD + NAMES + PAYOFFS, "game.nfg")
    assert settles_gains(path) and not settles_gains("game.csv")
    with pytest.raises(mm.InputError, match="more is better"):
        mm.read_table(path, gains=False)
