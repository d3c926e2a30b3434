import pytest

from competitions.tournaments.name_lists import read

NAMES = ["María José", "Ivo Perić", "O'Neill", "Ana-Marija"]


@pytest.mark.parametrize(
    "pasted",
    [
        "\ufeff  María   José \r\n\r\nIvo Perić\rO'Neill\n\n\nAna-Marija\n",
        "Torneo del viernes\n1. María José\n2) Ivo Perić\n3 - O'Neill\n10.Ana-Marija\n11.\n12.",
        "Who comes:\n• María José\n- Ivo Perić\n* O'Neill\n✅ Ana-Marija 👍\nThanks, all!",
        "1️⃣ María José\n#2 Ivo Perić\n3º O'Neill\n4 Ana-Marija",
        "Nombre\nMaría José\nIvo Perić\nO'Neill\nAna-Marija\nTotal",
        "Name;Club\nMaría José;A\n;Norte\nIvo Perić;B\nO'Neill\nAna-Marija;C",
        "1\tMaría José\t600 123 456\n2\tIvo Perić\t\n3\tO'Neill\tpaid\n4\tAna-Marija\tx",
        "Liga 2027;;\n;;\nClub;Ime i prezime;E-mail\n"
        "A;María José;m@x.es\nB;Ivo Perić;\nB;O'Neill;\nC;Ana-Marija;",
        "Nombre\tApellidos\nMaría\tJosé\nIvo\tPerić\nO'Neill\t\nAna-Marija\t",
        'name,phone\n"María José",1\nIvo Perić,2\nO\'Neill,\nAna-Marija,',
        "María José +34 600 123 456\nIvo Perić (091 555 1234)\n"
        "O'Neill - on@example.com\nAna-Marija",
    ],
)
def test_a_list_is_read_as_it_comes(pasted):
    assert read(pasted).names == NAMES


def test_what_is_no_name_is_told_and_a_comma_or_a_number_in_a_name_stays():
    reading = read("Players\nGarcía, Ana\nJuan 2\nPepe (hijo)\n12345")
    assert reading == (["García, Ana", "Juan 2", "Pepe (hijo)"], ["Players", "12345"])
