from accounts.models import Connection
from games.tables import attendance, seating
from lobby.quick_play import quick_play
from tests import cast


def test_a_wish_replaces_ones_own_table_unless_somebody_else_is_at_it(client_of, ana, ivo):
    own = cast.seated([ana], seat_count=4)
    assert quick_play(ana, {}) == quick_play(ana, {"seat_count": 4}) == own
    assert quick_play(ana, {"seat_count": 3}).seat_count == 3
    seating.take_seat(seating.active_table(ana), ivo)
    assert client_of(ana).post("/quick-play/", {"seat_count": 2}).status_code == 409


def test_a_host_at_the_table_comes_first_and_one_who_has_left_never(clock, make_user):
    tables = {}
    for where, seats in (("left", 2), ("in the lobby", 2), ("at the table", 3)):
        host = make_user(where.replace(" ", "_"))
        tables[where] = table = cast.seated([host], seat_count=seats)
        connection = clock.attend(table, host)
        if where != "at the table":
            attendance.depart([(table.pk, connection.pk)])
        if where == "left":
            Connection.objects.filter(pk=connection.pk).delete()
    *first, last = [quick_play(make_user(f"Seeker{number}"), {}) for number in range(4)]
    assert first == [tables["at the table"]] * 2 + [tables["in the lobby"]]
    assert last not in tables.values()
