"""Times one job in this process, and prints its figures as JSON.

The arguments are a section, a job's position, and the seconds for a quick call. With "turns" for
those, only our call is timed, once for each line of input.
"""

import json
import resource
import statistics
import sys
import time

import minimax as mm
from benchmarks.sections import jobs_of

MOST_REPEATS = 500
MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10  # in the units of ru_maxrss


def timed(function, clock, seconds):
    """The median time and the result. A quick call is repeated for so many seconds."""
    times = []
    while not times or (sum(times) < seconds and len(times) < MOST_REPEATS):
        start = clock()
        result = function()
        times.append(clock() - start)
    return statistics.median(times), result


def best_effort(function):
    """A job that stops short of its tolerance still has an interval to report."""
    try:
        return function(), True
    except mm.LimitError as error:
        if error.partial is None:
            raise
        return error.partial, False


def our_call(job, seconds):
    ours, (result, reached) = timed(lambda: best_effort(job.ours), clock_of(job), seconds)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / MEGABYTE
    return {"solve": ours, "peak": peak, "reached": reached}, result


def clock_of(job):
    return time.perf_counter if job.wall else time.process_time


def measure(job, seconds):
    figures, result = our_call(job, seconds)
    clock = clock_of(job)
    if isinstance(result, mm.Solution):
        figures["width"] = float(result.upper - result.lower)
    theirs = None
    if job.baseline:
        figures["baseline"], theirs = timed(job.baseline(), clock, seconds)
        if job.same and not result.total.lower - 1e-6 <= theirs <= result.total.upper + 1e-6:
            sys.exit(f"{job.name}: the baseline gives {theirs}, and we give {result.total}.")
    if job.check:
        _ = result._proof  # computing the strategies is not part of checking them
        figures["check"], _ = timed(lambda: mm.verify(result), clock, seconds)
    if job.note:
        figures["note"] = job.note(result, theirs)
    return figures


if __name__ == "__main__":
    section, index, seconds = sys.argv[1:]
    chosen = jobs_of(section)[int(index)]
    if chosen.prepare:
        chosen.prepare()
    if seconds == "turns":
        for _ in sys.stdin:
            print(json.dumps(our_call(chosen, 0)[0]), flush=True)
    else:
        print(json.dumps(measure(chosen, float(seconds))))
