from accounts import relations, sanctions
from accounts.models.sanctions import FOR_GOOD
from tests import deals
from tests.sockets.fixtures import call

NUDGE = {"type": "chat", "phrase": "nudge"}


async def test_a_reaction_is_a_line_and_is_marked_when_it_comes_again(sockets, ana, ivo):
    table, first, second = await sockets.game(ana, ivo)
    await first.send({"type": "chat", "phrase": "applause"})
    line = await second.next("chat")
    assert (line["text"], line["phrase"], "earlier" in line) == ("👏", "applause", False)
    assert (await (await sockets.at(table, ivo)).next("chat"))["earlier"]


async def test_the_player_on_turn_is_nudged_once_by_the_whole_table(sockets, ana, ivo, eva):
    _, first, second, third = await sockets.game(ana, ivo, eva, deal=deals.FOUR_SEATS)
    others = [each for each in (first, second, third) if each.view["turn"] != each.view["you"]]
    [slow] = {first, second, third}.difference(others)
    assert await slow.refusal(NUDGE) == "nobody_to_nudge"
    for frame in [NUDGE | {"key": "a"}] * 2 + [{"type": "chat", "text": "after"}]:
        await others[0].send(frame)
    assert [(await slow.next("chat"))["text"] for _ in range(2)] == ["It is your turn!", "after"]
    await others[0].next("chat", lambda line: line["text"] == "after")
    assert await others[1].refusal(NUDGE) == "nudged_already"


async def test_nudges_and_reactions_obey_a_mute(sockets, ana, ivo):
    _, _, second = await sockets.game(ana, ivo, deal=deals.PLAIN)
    await call(sanctions.impose, ivo, "mute", "Be kind", FOR_GOOD)
    for phrase in ("nudge", "laugh"):
        assert await second.refusal({"type": "chat", "phrase": phrase}) == "chat_muted"


async def test_a_blocked_player_cannot_nudge(sockets, ana, ivo):
    _, first, second = await sockets.game(ana, ivo, deal=deals.PLAIN)
    await call(relations.block, ana, ivo)
    await second.send(NUDGE)
    await second.next("chat")
    await first.send({"type": "chat", "text": "own"})
    assert (await first.next("chat"))["text"] == "own"
