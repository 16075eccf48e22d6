"""Settings for every test, doctest and notebook; kernels inherit the environment."""

import os

from hypothesis import settings

os.environ["COURSE_PROGRESS"] = "off"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the tests already run one to a core

settings.register_profile("course", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("course")
