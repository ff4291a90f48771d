import pytest

from tests.ui.desk import Desk


@pytest.fixture
def desk():
    desk = Desk()
    yield desk
    desk.close()
