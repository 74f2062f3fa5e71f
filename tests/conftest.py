import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the tests run in parallel already
os.environ.setdefault("MPLBACKEND", "Agg")

from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")
