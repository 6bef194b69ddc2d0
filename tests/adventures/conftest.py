import pytest

from saves.live import opening
from tests.table import Table


@pytest.fixture
def adventure(tmp_path, tables):
    """Opens a text as an adventure, as `segue caves.md` does."""

    def opened(content=None, system="segments", name="caves.md"):
        if content is not None:
            (tmp_path / name).write_text(content, encoding="utf-8")
        t = Table(opening.open_path(tmp_path / name, system, seed=1), at_the_table=True)
        t.session.bring_party()
        tables.append(t)
        return t

    return opened
