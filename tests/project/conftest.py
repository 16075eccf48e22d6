import pytest

from tests.project.notebook import Notebook


@pytest.fixture
def notebook(tmp_path):
    return Notebook(tmp_path)
