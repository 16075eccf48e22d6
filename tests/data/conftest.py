import pytest

from course_lib import read_table
from course_lib.data.features import read_column


@pytest.fixture
def read(tmp_path):
    """Write text or bytes to a file and read it as a table."""

    def write_and_read(content, **options):
        file = tmp_path / "table.csv"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(file, **options)

    return write_and_read


@pytest.fixture
def use(read):
    """Read a file, and use every column of the table."""

    def read_and_use(content, **options):
        table = read(content, **options)
        for name in table:
            read_column(table[name])
        return table

    return read_and_use
