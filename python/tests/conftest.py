import pytest

import jianshi


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    jianshi.set_language("en")
