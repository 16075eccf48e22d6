import pytest

from course_lib import read_table


@pytest.fixture
def read(tmp_path):
    """Write text or bytes to a file and read it as a table."""

    def write_and_read(content, **options):
        file = tmp_path / "table.csv"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(file, **options)

    return write_and_read
