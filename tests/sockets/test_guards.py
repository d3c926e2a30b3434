import pytest
from django.db import transaction
from django.test import Client

from accounts import sanctions
from accounts.login import sign_outs
from accounts.models import WebProcess
from accounts.models.sanctions import FOR_GOOD
from games.tables import attendance
from sockets.consumer import CLOSED_FOR_GOOD, CLOSED_TRY_AGAIN
from tests import cast
from tests.sockets.fixtures import call


async def is_signed_out(socket):
    assert (await socket.next("error"))["code"] == "signed_out"
    return (await socket.next("closed"))["code"] == CLOSED_FOR_GOOD


@pytest.mark.parametrize(
    "origin", ["http://evil.example", "http://localhost:8001", "https://localhost", "null"]
)
async def test_a_page_of_another_site_cannot_open_a_socket(sockets, ana, origin):
    assert await sockets.knock("/ws/lobby/", ana, origin=origin) is None


async def test_a_name_that_is_not_ours_is_refused_even_as_its_own_origin(sockets, ana):
    headers = {"host": "evil.example", "origin": "http://evil.example"}
    assert await sockets.knock("/ws/lobby/", ana, **headers) is None


async def test_a_program_needs_no_origin_and_an_unknown_address_is_refused(sockets, ana):
    assert await sockets.knock("/ws/lobby/", ana, origin=None)
    assert await sockets.knock("/ws/nothing/", ana) is None


async def test_logging_out_closes_that_browsers_socket_only(sockets, ana, ivo):
    table, elsewhere, _ = await sockets.game(ana, ivo, deal=10)
    client = Client()
    await call(client.force_login, ana)
    here = await sockets.at(table, session=client.cookies["sessionid"].value)
    await here.next("view")
    await call(client.post, "/accounts/logout/")
    assert await is_signed_out(here)
    assert (await elsewhere.move("draw", pile="stock"))["phase"] == "discard"


@pytest.mark.parametrize("is_announced", [True, False])
@pytest.mark.parametrize("change", [{"is_active": False}, {"password": "another hash"}])
async def test_a_ban_or_a_new_password_closes_the_socket(
    sockets, ana, ivo, monkeypatch, change, is_announced
):
    _, socket, _ = await sockets.game(ana, ivo)
    if not is_announced:
        monkeypatch.setattr(sign_outs, "announce", lambda *_: None)
    vars(ana).update(change)
    await call(ana.save)
    assert await is_signed_out(socket)


async def test_a_user_may_hold_only_so_many_sockets(sockets, ana, settings):
    settings.CHINCHON_SOCKETS_A_USER = 2
    first, second = [await sockets.knock("/ws/lobby/", ana) for _ in range(2)]
    await first.next("listing"), await second.next("listing")
    third = await sockets.knock("/ws/lobby/", ana)
    assert (await third.next("error"))["code"] == "too_many_sockets"
    await first.close()
    assert await (await sockets.knock("/ws/lobby/", ana)).next("listing")


async def test_a_flood_of_messages_is_refused_and_then_cut_off(sockets, ana):
    socket = await sockets.at(await call(cast.seated, [ana], seat_count=2), ana)
    codes = [await socket.refusal({"type": "ready"}) for _ in range(101)]
    assert codes == ["not_started"] * 100 + ["too_many_messages"]
    for _ in range(100):
        assert await socket.refusal({"type": "ready"}) == "too_many_messages"
    assert (await socket.next("closed"))["code"] == CLOSED_TRY_AGAIN


async def test_a_process_that_was_given_up_registers_its_sockets_again(sockets, ana, ivo):
    table, kept, banned = await sockets.game(ana, ivo, deal=10)

    def give_up_and_ban():
        attendance.depart(list(table.attendances.values_list("table", "connection")))
        WebProcess.objects.all().delete()
        sanctions.impose(ivo, "ban", "Cheating", FOR_GOOD)

    await call(transaction.atomic(give_up_and_ban))
    assert await is_signed_out(banned)
    await kept.sees(lambda view: [seat["online"] for seat in view["seats"]] == [True, False])
    assert (await kept.move("draw", pile="stock"))["phase"] == "discard"


async def test_visitors_sockets_are_limited_by_address_and_members_still_get_in(
    sockets, ana, settings
):
    settings.CHINCHON_VISITOR_SOCKETS_AN_ADDRESS = 2
    first, *others = [await sockets.knock("/ws/lobby/") for _ in range(3)]
    others.append(await sockets.knock("/ws/lobby/", ana))
    answers = [(await each.receive()).get("code") for each in (first, *others)]
    assert answers == [None, None, "too_many_sockets", None]
    await first.close()
    assert (await (await sockets.knock("/ws/lobby/")).receive())["type"] == "listing"
