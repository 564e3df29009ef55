import pytest
from django.conf import settings
from django.core.cache import cache

from tests.migrated import copy_migrated
from tests.serving import ON_POSTGRESQL

pytest_plugins = ["tests.prerequisites", "tests.people", "tests.mailing", "tests.services.programs"]


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    cache.clear()


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    """Each pytest process has a database of its own already: a folder, or a whole server."""
    if ON_POSTGRESQL:
        settings.DATABASES["default"]["PORT"] = request.getfixturevalue("postgres").port
    else:
        copy_migrated(settings.DATABASES["default"]["TEST"]["NAME"])


@pytest.fixture(scope="session")
def django_db_keepdb():
    """Have Django use the migrated copy, and not make the database anew."""
    return True


def pytest_collection_modifyitems(items):
    """On PostgreSQL, only the tests whose database that changes."""
    if ON_POSTGRESQL:
        depends = {"db", "transactional_db", "on_chosen_database"}
        items[:] = [
            item
            for item in items
            if (depends & set(item.fixturenames) or item.get_closest_marker("django_db"))
            and not item.get_closest_marker("sqlite")
        ]


def pytest_configure(config):
    config.addinivalue_line("markers", "sqlite: is about SQLite itself")
