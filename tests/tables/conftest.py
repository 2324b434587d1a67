import pytest

from gnb_helpers import read_table


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """Saves text or bytes as a file, and reads it back with read_table."""
    path = tmp_path_factory.mktemp("tables") / "mine.csv"

    def save_and_read(content, **options):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, **options)

    return save_and_read
