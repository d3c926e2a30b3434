from datetime import UTC, datetime, timedelta

from playwright.async_api import expect

from tests.browser.inspection import barriers
from tests.browser.player import SMALL_PHONE


async def test_an_evening_from_the_form_to_the_podium(visitors, site):
    ana = await visitors.new("Ana")
    await ana.page.goto("/tournaments/new/")
    await ana.page.get_by_label("The tournament's name").fill("Copa del Bar")
    await ana.page.locator("[name=system][value=knockout]").check()
    await ana.page.locator("[name=access][value=link]").check()
    await ana.page.get_by_text("More options").click()
    await ana.page.get_by_label("I start each stage myself").check()
    assert await barriers(ana) == []
    await ana.button("Make the tournament").click()
    await expect(ana("#organise")).to_be_visible()
    address = ana.page.url
    code = address.split("/")[-2]
    site.backstage("enter_tournament", code, ["Seed1", "Seed2", "Seed3"])

    guest = await visitors.new(screen=SMALL_PHONE)
    await guest.page.goto(address)
    await guest.page.get_by_label("Your name").fill("María José")
    await guest("#join").tap()
    await expect(guest("#own-part")).to_contain_text("You have joined.")
    await expect(ana("#board")).to_contain_text("~María José")

    await ana("#organise").click()
    await ana("#id_text").fill("Tapas at nine")
    await ana.button("Send it to all players").click()
    await expect(guest("#own-part")).to_contain_text("Tapas at nine")
    await ana("#give-the-word").click()
    await ana("#question-yes").click()

    # The guest is taken to the table, and back to the standings when nobody else comes.
    await expect(guest("#waiting-note")).to_contain_text("Called to the table: Seed1.")
    await expect(guest("#leave")).to_be_hidden()
    site.backstage("decide_stage", code, "~María José")
    site.backstage("use_up_time_to_come", guest.page.url.split("/")[-2])
    await expect(guest("#own-part")).to_contain_text("Nobody else came to your table")
    await expect(ana("#give-the-word")).to_have_text("Start the next stage")
    await ana("#give-the-word").click()
    await ana("#question-yes").click()
    await expect(guest("#waiting-note")).to_contain_text("Called to the table: Seed2.")
    site.backstage("decide_stage", code)
    await guest("#ending-club").get_by_text("To the standings").tap()
    await expect(guest(".podium__step--1")).to_contain_text("~María José")
    await expect(guest(".bracket__stage")).to_have_count(2)
    assert await barriers(guest) == []


async def test_a_player_in_another_waiting_room_is_taken_to_the_tournament(visitors, site):
    ana, organiser = await visitors.new("Ana"), await visitors.new("Ivo")
    code = site.backstage("make_tournament", "Ivo")
    site.backstage("enter_tournament", code, ["Ana", "Seed1", "Seed2", "Seed3"])
    await ana.page.goto(f"/tables/{site.backstage('table_for', ['Ana'], seat_count=3)}/")
    await expect(ana("#waiting-title")).to_contain_text("Waiting")
    await organiser.page.goto(f"/tournaments/{code}/organise/")
    await organiser("#give-the-word").click()
    await organiser("#question-yes").click()
    await expect(ana("#waiting-note")).to_contain_text("Called to the table: Seed")


async def test_a_secretary_pastes_names_and_taps_results_in_on_a_phone(visitors):
    ana = await visitors.new("Ana", SMALL_PHONE)
    await ana.page.goto("/tournaments/new/")
    await ana.page.get_by_label("The tournament's name").fill("Copa de Naipes")
    for name, value in {"cards": "real", "system": "knockout", "access": "link"}.items():
        await ana.page.locator(f"[name={name}][value={value}]").check()
    await ana.button("Make the tournament").click()
    await ana("#organise").click()
    await ana("#enter-names").click()
    await ana("#names").fill("Lista:\n1. María del Carmen Fernández\n2. Beto\n3. Luz")
    await ana("#check").click()
    await expect(ana("#understood li")).to_have_count(3)
    await ana("#enter").press("Enter")
    for winner in ("Luz", "Luz"):
        await ana("#give-the-word").press("Enter")
        await ana.button("Enter the result").press("Enter")
        await ana.button(winner).press("Enter")
        assert await barriers(ana) == []
        await ana("#save").press("Enter")
        await expect(ana(".messages")).to_contain_text("is saved")
    await ana.button("To the standings").press("Enter")
    await expect(ana(".podium__step--1")).to_contain_text("Luz")
    assert await ana(".bracket").evaluate("bracket => bracket.scrollWidth <= innerWidth")


async def test_the_start_is_typed_and_shown_in_each_ones_own_time_zone(visitors, site):
    ana = await visitors.new("Ana", timezone_id="America/Argentina/Buenos_Aires")
    day = (datetime.now(UTC) + timedelta(days=9)).date()
    await ana.page.goto("/tournaments/new/")
    await ana.page.get_by_label("The tournament's name").fill("Copa del Plata")
    await ana.page.locator("[name=access][value=link]").check()
    await ana("#id_starts_at").fill(f"{day}T20:00")
    await ana.button("Make the tournament").click()
    await expect(ana(".tournament__progress")).to_contain_text("20:00")
    elsewhere = await visitors.new(timezone_id="Asia/Tokyo")
    await elsewhere.page.goto(ana.page.url)
    await expect(elsewhere(".tournament__progress")).to_contain_text("08:00")
    await ana.page.goto(f"{ana.page.url}change/")
    await expect(ana("#id_starts_at")).to_have_value(f"{day}T20:00")
