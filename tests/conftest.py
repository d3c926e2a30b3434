import gc
import os
import shutil
from tempfile import TemporaryDirectory

import pytest
from django.conf import settings
from django.core.cache import cache
from django.core.signals import request_finished
from django.db import connection, transaction
from django.test import TransactionTestCase
from django.urls import reverse
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from accounts.addresses import outbox
from accounts.models import User
from chinchon_site.config import static_files
from tests import cast
from tests.servers import migrated_postgresql, migrated_sqlite
from tests.services import share_static_files

hypothesis_settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=300
)
hypothesis_settings.load_profile("seeded")

pytest_plugins = ["tests.clock", "tests.sockets.fixtures", "tests.browser.fixtures"]


def pytest_configure(config):
    # For what a run prepares once. The workers inherit the name.
    if "TEST_STATIC_DIR" not in os.environ:
        shared = TemporaryDirectory(prefix="chinchon-run-")
        config.add_cleanup(shared.cleanup)
        os.environ["TEST_STATIC_DIR"] = shared.name


def pytest_collection_finish():
    # What is loaded by now stays to the end, so no collection of garbage need look at it.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"chromium", "race", "site"}.intersection(item.fixturenames):
            item.add_marker("real_parts")
    # On two workers only: each needs a site and a browser of its own, with their caches warm.
    for number, item in enumerate(each for each in items if "site" in each.fixturenames):
        item.add_marker(pytest.mark.xdist_group(f"site-{number % 2}"))


@pytest.fixture(scope="session")
def django_db_keepdb():
    # Or Django would delete the copy that is made below.
    return connection.vendor == "sqlite"


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings):
    test = connection.settings_dict["TEST"]
    if connection.vendor == "sqlite":
        shutil.copy(migrated_sqlite(), test["NAME"])
    else:
        test["TEMPLATE"] = migrated_postgresql()


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    # Whatever uses the database may render a page, and pages name hashed files.
    share_static_files(settings.DATA_DIR)
    static_files.collect_if_changed()
    with django_db_blocker.unblock():
        empty_tables = [name for name in connection.introspection.table_names() if _is_empty(name)]

    def delete_rows(_test_case):
        """Django's own flush is far slower: it truncates, and makes the permissions again."""
        with transaction.atomic(), connection.cursor() as cursor:
            for name in empty_tables:
                cursor.execute(f'DELETE FROM "{name}"')

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", delete_rows)
        yield


def _is_empty(table):
    with connection.cursor() as cursor:
        cursor.execute(f'SELECT 1 FROM "{table}" LIMIT 1')
        return cursor.fetchone() is None


@pytest.fixture(autouse=True)
def _default_language():
    # A request leaves its language active in the thread.
    translation.deactivate()


@pytest.fixture
def make_user(db):
    cache.clear()
    # Many avatars are cut from cards, and a search of a page for a card would find them.
    return lambda name, avatar="joker", **fields: User.objects.create_user(
        name, f"player{User.objects.count()}@example.com", cast.PASSWORD, avatar=avatar, **fields
    )


@pytest.fixture
def ana(make_user):
    return make_user("Ana")


@pytest.fixture
def ivo(make_user):
    return make_user("Ivo")


@pytest.fixture
def eva(make_user):
    return make_user("Eva")


@pytest.fixture
def leo(make_user):
    return make_user("Leo")


@pytest.fixture
def moderator(make_user):
    return cast.make_moderator(make_user("Moderator"))


@pytest.fixture
def with_mail(settings, mailoutbox):
    """As with `EMAIL_URL`, with the queue worked off after each request. Gives what was sent."""

    def send_all(**kwargs):
        while outbox.send_next():
            pass

    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    request_finished.connect(send_all)
    yield mailoutbox
    request_finished.disconnect(send_all)


@pytest.fixture
def client_of(client):
    def logged_in(user):
        own = type(client)()
        own.force_login(user)
        return own

    return logged_in


@pytest.fixture
def act(client_of, moderator):
    """Takes a moderator's action in the admin."""
    client = client_of(moderator)

    def acting(name, target, **fields):
        page = reverse(f"admin:{target._meta.app_label}_{target._meta.model_name}_act", args=[name])
        return client.post(f"{page}?id={target.pk}", {"reason": "Be <kind>", **fields}, follow=True)

    return acting
