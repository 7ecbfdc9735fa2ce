import pytest

from tests.server.support import serving


@pytest.fixture(scope="session")
def server(sample_store):
    """The sample, served with the default settings."""
    with serving(sample_store) as running:
        yield running
