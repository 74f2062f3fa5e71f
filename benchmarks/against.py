"""Times each job at another commit and in this tree, and prints Markdown tables.

The two versions take turns, one call at a time, and the median of the pairs' ratios is reported.
A machine's speed drifts too much for two separate runs to show a difference of a tenth.
Jobs whose names differ only in a last "; seed N" are also summed up by their medians.
"""

import json
import statistics
import subprocess
import sys
import tempfile

from benchmarks.running import ROOT, markdown, parser, selected, start

MOST_PAIRS = 60


def unpack(commit, folder):
    command = ["git", "archive", commit, "minimax"]
    archive = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE)
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)


def one_call(worker):
    """The seconds and the peak memory, or ``None`` if this version cannot do the job."""
    try:
        print(file=worker.stdin, flush=True)
    except BrokenPipeError:
        return None
    return json.loads(worker.stdout.readline() or "null")


def compared(section, index, package, seconds):
    arguments = [section, str(index), "turns"]
    pairs = []
    with start(arguments, package) as earlier, start(arguments) as ours:
        while len(pairs) < MOST_PAIRS and sum(a["solve"] + b["solve"] for a, b in pairs) < seconds:
            before = one_call(earlier)
            if before is None:
                return {"Note": "not solved before"}
            pairs.append((before, one_call(ours)))
    before, now = pairs[-1]
    short = [name for name, call in (("before", before), ("now", now)) if not call["reached"]]
    return {
        "Before, s": statistics.median(a["solve"] for a, _ in pairs),
        "Now, s": statistics.median(b["solve"] for _, b in pairs),
        "Speed-up": statistics.median(a["solve"] / b["solve"] for a, b in pairs),
        "Before, MB": before["peak"],
        "Now, MB": now["peak"],
        "Note": "short of its width " + " and ".join(short) if short else "",
    }


def over_seeds(rows):
    """A row of medians for each job that was run on several seeds."""
    groups = {}
    for row in rows:
        name, has_seed, _ = row["Job"].partition("; seed ")
        if has_seed and "Speed-up" in row:
            groups.setdefault(name, []).append(row)
    for name, group in groups.items():
        figures = [column for column in group[0] if column not in ("Job", "Note")]
        medians = {column: statistics.median(row[column] for row in group) for column in figures}
        yield {"Job": f"{name}; median of {len(group)} seeds"} | medians


def written(row):
    return {key: cell if isinstance(cell, str) else f"{cell:.3g}" for key, cell in row.items()}


def main():
    arguments = parser("python -m benchmarks.against", __doc__)
    arguments.add_argument("--commit", required=True, help="the version to compare with")
    given = arguments.parse_args()
    with tempfile.TemporaryDirectory() as package:
        unpack(given.commit, package)
        for section, jobs in selected(given):
            rows = []
            for index, job in jobs:
                rows.append({"Job": job.name} | compared(section, index, package, given.repeat))
                print(*written(rows[-1]).values(), sep="; ", file=sys.stderr)
            table = markdown([written(row) for row in [*rows, *over_seeds(rows)]])
            print(f"\n### {section}\n\n{table}", flush=True)


if __name__ == "__main__":
    main()
