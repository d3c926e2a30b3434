import pytest

from accounts.typed_text import one_line
from tests import cast
from tests.sockets.fixtures import call

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


async def test_a_line_reaches_the_table_and_is_there_after_a_reload(sockets, ana, ivo):
    table, first, second = await sockets.game(ana, ivo)
    await first.send({"type": "chat", "text": " <b>Sretno!</b> "})
    for socket in (first, second, await sockets.at(table, ivo)):
        line = await socket.next("chat")
        assert (line["name"], line["text"]) == ("Ana", "<b>Sretno!</b>")


async def test_lines_are_limited_in_length_and_in_rate_across_tabs(sockets, ana, ivo):
    table, first, _ = await sockets.game(ana, ivo)
    assert await first.refusal({"type": "chat", "text": " \u200b "}) == "chat_empty"
    assert await first.refusal({"type": "chat", "text": "ž" * 201}) == "chat_too_long"
    for _ in range(5):
        await first.send({"type": "chat", "text": "z\u030c" * 200})
        await first.next("chat")
    tab = await sockets.at(table, ana)
    assert await tab.refusal({"type": "chat", "text": "more"}) == "chat_too_fast"


async def test_somebody_who_only_looks_reads_no_chat(sockets, ana, ivo, eva):
    table = await call(cast.seated, [ana], seat_count=3)
    host, onlooker = await sockets.at(table, ana), await sockets.at(table, eva)
    await onlooker.next("view")
    await host.send({"type": "chat", "text": "secret"})
    await host.next("chat")
    await host.close()
    await onlooker.sees(lambda view: not view["seats"][0]["online"])
    assert "secret" not in [frame.get("text") for frame in onlooker.frames]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("a\r\n\tb", "a b"),
        ("\u202eabc\u2066\u200f", "abc"),
        (f"{SCOTLAND}!", f"{SCOTLAND}!"),
        (f"a{SCOTLAND[1:]}", "a"),
        ("a\0b\ud800", "ab"),
        ("👩\u200d🚀 =1+1", "👩\u200d🚀 =1+1"),
    ],
)
def test_a_line_keeps_its_text_and_loses_what_could_disturb_a_page(typed, kept):
    assert one_line(typed) == kept


async def test_a_stock_phrase_reaches_each_reader_in_their_language(sockets, ana, ivo):
    table, first, _ = await sockets.game(ana, ivo)
    spanish = await sockets.at(table, ivo, **{"accept-language": "es"})
    await first.send({"type": "chat", "phrase": "good_luck"})
    assert [(await each.next("chat"))["text"] for each in (first, spanish)] == [
        "Good luck!",
        "¡Suerte!",
    ]
    assert await first.refusal({"type": "chat", "phrase": "boo"}) == "bad_frame"


async def test_a_line_that_is_sent_again_is_said_once_and_its_key_comes_back(sockets, ana, ivo):
    _, first, second = await sockets.game(ana, ivo)
    for key in ("a1", "a1", "b2"):
        await first.send({"type": "chat", "phrase": "oops", "key": key})
    assert [(await first.next("chat"))["key"] for _ in range(2)] == ["a1", "b2"]
    assert "key" not in await second.next("chat")
    await first.send({"type": "chat", "text": " ", "key": "c3"})
    assert (await first.next("error"))["key"] == "c3"
    assert await first.refusal({"type": "chat", "text": "x", "key": "\0"}) == "bad_frame"
