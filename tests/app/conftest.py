import pytest

from pages.ui.downloads import TABLE_FILE
from tests.app.downloading import printed_by


@pytest.fixture
def run_script(tmp_path, monkeypatch):
    """In a folder that holds only the downloaded table."""
    monkeypatch.chdir(tmp_path)

    def run(offers, **edits):
        (tmp_path / TABLE_FILE).write_bytes(offers[".parquet"]())
        return printed_by(offers[".py"](), **edits)

    return run
