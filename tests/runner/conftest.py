import pytest
from runner import FakeSuite


@pytest.fixture
def fake(tmp_path):
    return FakeSuite(tmp_path)
