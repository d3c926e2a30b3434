from datetime import timedelta

import pytest
from django.core.mail import EmailMessage

from accounts.addresses import outbox, smtp
from accounts.models import OutgoingMail
from chinchon_site.config import environment
from chinchon_site.people import person
from tests.accounts.login.test_registering import sign_up
from tests.mail_server import MailServer


@pytest.fixture
def queued(ana):
    return outbox.put(EmailMessage("Hello", "A secret link", to=[ana.email]))


def fail_with(monkeypatch, error):
    def send(message):
        raise error

    monkeypatch.setattr(EmailMessage, "send", send)


def test_mail_is_tried_again_later_and_later_and_then_given_up(queued, monkeypatch, time_machine):
    fail_with(monkeypatch, ConnectionRefusedError())
    states, began = [], queued.due_at
    while queued.due_at:
        time_machine.move_to(queued.due_at, tick=False)
        assert (outbox.send_next(), outbox.send_next()) == (True, False)
        queued.refresh_from_db()
        states.append(queued.state)
    assert (states, queued.body) == (["delayed"] * (outbox.MOST_ATTEMPTS - 1) + ["failed"], "")
    assert (queued.changed_at - began) // timedelta(hours=1) == 9


@pytest.fixture
def server(tmp_path, settings, monkeypatch):
    with MailServer(tmp_path) as server:
        for name, value in server.settings.items():
            monkeypatch.setenv(name, str(value))
        for name, value in environment.mail("EMAIL_URL").items():
            setattr(settings, name, value)
        yield server


@pytest.mark.parametrize("command", ["MAIL", "RCPT", "DATA"])
@pytest.mark.parametrize(("code", "state"), [(451, "delayed"), (554, "failed")])
def test_what_a_server_refuses_for_good_is_not_tried_again(queued, server, command, code, state):
    server.refusals[command] = f"{code} No"
    outbox.send_next()
    assert OutgoingMail.objects.get().state == state


def test_a_server_that_is_slow_to_accept_the_text_gets_one_copy(queued, server, settings):
    settings.EMAIL_TIMEOUT, server.seconds_to_accept = 2, 2.5
    outbox.send_next()
    assert (OutgoingMail.objects.get().state, len(server.messages)) == ("sent", 1)
    assert outbox.LONGEST_ATTEMPT > smtp.DATA_TIMEOUT >= timedelta(minutes=10)


def test_every_attempt_at_a_mail_has_the_same_message_id(queued, server, time_machine):
    server.refusals["DATA"] = "451 Later"
    outbox.send_next()
    server.refusals.clear()
    time_machine.move_to(OutgoingMail.objects.get().due_at)
    outbox.put(EmailMessage("Hello", "A secret link", to=[queued.address]))
    while outbox.send_next():
        pass
    first, again, other = (each["Message-ID"] for each in server.messages)
    assert first == again != other


def test_a_page_that_waits_for_mail_says_how_it_stands_after_a_reload(
    client, ana, settings, monkeypatch
):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    fail_with(monkeypatch, ConnectionRefusedError())
    asked = sign_up(client, "Nova")
    outbox.send_next()
    assert [client.get(asked.url).text.count("We keep trying") for _ in range(2)] == [1, 1]
    assert "We keep trying" not in client.get("/").text


def test_mail_whose_sender_died_is_sent_by_another(queued, mailoutbox, time_machine):
    outbox.claim()
    assert not outbox.send_next()
    time_machine.move_to(OutgoingMail.objects.get().due_at)
    assert (outbox.send_next(), len(mailoutbox), OutgoingMail.objects.get().body) == (True, 1, "")


def test_waiting_mail_is_exported_without_its_link_and_erased_with_the_account(queued, ana):
    exported = str(person.export(ana))
    assert ("Hello" in exported, "secret link" in exported) == (True, False)
    person.erase(ana)
    assert not OutgoingMail.objects.exists()
