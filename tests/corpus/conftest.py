import gzip

import pytest


@pytest.fixture
def saved(tmp_path):
    """Save text or bytes under a name, gzipped if the name says so, and give the path."""

    def save(name, content):
        data = content.encode() if isinstance(content, str) else content
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
        return path

    return save
