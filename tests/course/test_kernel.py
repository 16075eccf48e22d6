import pytest
from nbformat import v4


@pytest.mark.slow
def test_threads_in_a_learners_kernel_sleep_while_they_wait(run):
    run([v4.new_code_cell("import os; assert os.environ['OMP_WAIT_POLICY'] == 'PASSIVE'")])
