"""What the tests of clubs do again and again."""

from tests import cast


def standings(client, path):
    rows = client.get(path).context["standings"]
    return [(row.place, user.name, row.wins, row.games) for user, row in rows]


def deed(club, admin, user, name):
    membership = club.memberships.get(user=user)
    return admin.post(f"/clubs/{club.code}/people/{membership.pk}/{name}/")


def admins(club):
    return {each.user.name for each in club.members.filter(is_admin=True)}


def play(table, *losers):
    cast.begin(table)
    for seat in losers:
        cast.resign(table, seat)
