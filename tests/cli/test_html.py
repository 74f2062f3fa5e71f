"""``--html`` goes wherever ``--show`` does."""

from argparse import ArgumentParser
from pathlib import Path

import pytest

import minimax as mm
from minimax.cli.commands import COMMANDS

UMBRELLA = Path(__file__).parents[2] / "examples" / "data" / "umbrella.csv"


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_with_show_has_it(name):
    parser = ArgumentParser()
    COMMANDS[name].declare(parser)
    assert ("--html" in parser.format_help()) == ("--show" in parser.format_help())


@pytest.mark.parametrize(
    "line",
    [
        "solve stall.csv --gains",
        "solve stall.csv --gains --prior 0.5,0.3,0.2",
        "geometric experts:2 --stop 1/2",
        "risk treatment_choice -n 2x2",
    ],
)
def test_a_page_is_written(run, line):
    run(f"{line} --html page.html")
    assert "</html>" in Path("page.html").read_text(encoding="utf-8")


def test_compare_writes_a_page_for_each_value(run):
    run("compare umbrella.csv -n 1-2 --html n{n}.html")
    game = mm.read_table(UMBRELLA)
    assert Path("n2.html").read_text(encoding="utf-8") == mm.to_html(mm.seq_value(game, 2))
    assert Path("n1-iid.html").read_text(encoding="utf-8") == mm.to_html(mm.iid_value(game, 1))


def test_a_certificate_gives_the_same_page(run):
    run("seq umbrella.csv -n 2 --save proof.json --html solved.html")
    run("verify proof.json --html checked.html")
    assert Path("checked.html").read_bytes() == Path("solved.html").read_bytes()


def test_no_page_replaces_another_file(run):
    assert "one file for each n" in run("seq umbrella.csv -n 1-2 --html page.html", 2)
    assert "would overwrite" in run("compare umbrella.csv -n 1 --html a.html --csv a-iid.html", 2)
