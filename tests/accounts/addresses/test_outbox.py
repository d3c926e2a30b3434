from smtplib import SMTPRecipientsRefused

import pytest
from django.core.mail import EmailMessage

from accounts.addresses import outbox
from accounts.models import OutgoingMail
from chinchon_site.privacy import personal_data
from tests.accounts.login.test_registering import sign_up


@pytest.fixture
def queued(ana):
    return outbox.put(EmailMessage("Hello", "A secret link", to=[ana.email]))


def fail_with(monkeypatch, error):
    def send(message):
        raise error

    monkeypatch.setattr(EmailMessage, "send", send)


def test_mail_is_tried_again_later_and_later_and_then_given_up(queued, monkeypatch, time_machine):
    fail_with(monkeypatch, ConnectionRefusedError())
    states = []
    while queued.due_at:
        time_machine.move_to(queued.due_at, tick=False)
        assert (outbox.send_next(), outbox.send_next()) == (True, False)
        queued.refresh_from_db()
        states.append(queued.state)
    assert (states, queued.body) == (["delayed"] * (outbox.MOST_ATTEMPTS - 1) + ["failed"], "")


@pytest.mark.parametrize(("code", "state"), [(450, "delayed"), (550, "failed")])
def test_an_address_that_is_refused_for_good_is_not_tried_again(queued, monkeypatch, code, state):
    fail_with(monkeypatch, SMTPRecipientsRefused({queued.address: (code, b"No")}))
    outbox.send_next()
    assert OutgoingMail.objects.get().state == state


@pytest.mark.parametrize("resets", [False, True])
def test_a_page_that_waits_for_mail_says_how_it_stands_after_a_reload(
    client, ana, settings, monkeypatch, resets
):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    fail_with(monkeypatch, ConnectionRefusedError())
    asked = (
        client.post("/accounts/password/reset/", {"email": ana.email})
        if resets
        else sign_up(client, "Nova")
    )
    outbox.send_next()
    assert [client.get(asked.url).text.count("We keep trying") for _ in range(2)] == [1, 1]
    assert "We keep trying" not in client.get("/").text


def test_mail_whose_sender_died_is_sent_by_another(queued, mailoutbox, time_machine):
    outbox._claim()
    assert not outbox.send_next()
    time_machine.move_to(OutgoingMail.objects.get().due_at)
    assert (outbox.send_next(), len(mailoutbox), OutgoingMail.objects.get().body) == (True, 1, "")


def test_waiting_mail_is_exported_without_its_link_and_erased_with_the_account(queued, ana):
    exported = str(personal_data.export(ana))
    assert ("Hello" in exported, "secret link" in exported) == (True, False)
    personal_data.erase(ana)
    assert not OutgoingMail.objects.exists()
