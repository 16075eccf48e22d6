"""Both ways of stopping a learner's function."""

import sys
from contextlib import suppress

import pytest

from course_lib.common import safe_calls


@pytest.fixture(autouse=True, params=[safe_calls.call_beside_a_thread, safe_calls.call_monitored])
def way(request, monkeypatch):
    if request.param is safe_calls.call_monitored and sys.version_info < (3, 12):
        pytest.skip("sys.monitoring came with Python 3.12")
    monkeypatch.setattr(safe_calls, "call_in_time", request.param)


def spins():
    while True:
        pass


def ignores_errors():
    while True:
        with suppress(Exception):
            spins()


def branches(depth=200):
    return depth and branches(depth - 1) + branches(depth - 1)


def runs_another():
    raise safe_calls.run(spins, (), seconds=60).error


@pytest.mark.parametrize("endless", [spins, ignores_errors, branches])
def test_an_endless_function_is_stopped_and_the_next_one_runs(endless):
    assert isinstance(safe_calls.run(endless, (), seconds=0.02).error, safe_calls.TooSlow)
    assert safe_calls.run(sum, ([1, 2],)).value == 3


def test_the_outer_limit_holds_within_another_run():
    assert isinstance(safe_calls.run(runs_another, (), seconds=0.02).error, safe_calls.TooSlow)


@pytest.fixture
def imports_slowly(tmp_path, monkeypatch):
    """A function that imports, for the first time, a module that works for 0.6 seconds."""
    (tmp_path / "slow_to_load.py").write_text(
        "import time\nends = time.monotonic() + 0.6\nwhile time.monotonic() < ends:\n    pass\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    yield lambda: __import__("slow_to_load").__name__
    sys.modules.pop("slow_to_load", None)


def test_a_first_import_does_not_count_towards_the_limit(imports_slowly):
    assert safe_calls.run(imports_slowly, (), seconds=0.15).value == "slow_to_load"


def test_an_endless_loop_after_an_import_is_stopped(imports_slowly):
    outcome = safe_calls.run(lambda: (imports_slowly(), spins()), (), seconds=0.15)
    assert isinstance(outcome.error, safe_calls.TooSlow) and "slow_to_load" in sys.modules


def test_an_import_has_a_limit_of_its_own(imports_slowly, monkeypatch):
    monkeypatch.setattr(safe_calls, "IMPORT_LIMIT", 0.01)
    assert isinstance(safe_calls.run(imports_slowly, (), seconds=0.02).error, safe_calls.TooSlow)
