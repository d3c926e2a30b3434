import re


def test_the_examples_show_the_scores_of_the_engine(client, db):
    page = client.get("/rules/").text
    assert re.findall(r'hand__points">(.*?)<', page) == ["−9", "16", "−10", "64", "−35", "24"]
    assert (
        'aria-label="sedam kupa"' in client.get("/rules/", headers={"accept-language": "hr"}).text
    )
