import re

from playwright.async_api import expect

from tests import deals
from tests.browser.player import PHONE


async def test_befriend_invite_play_and_see_the_rating_profile_and_leaderboard(visitors, site):
    mia, teo = await visitors.new("Mia"), await visitors.new("Teo", PHONE)
    # Nine rated games against two others: one game and one opponent short of the leaderboard.
    site.backstage("finish_games", [["Mia", "Sparring1"]] * 5 + [["Mia", "Sparring2"]] * 4)
    await teo.page.goto("/rules/")
    await mia.page.goto("/leaderboard/")
    await expect(mia("main")).to_contain_text("You are not on this board yet.")

    await mia.page.goto("/players/?q=te")
    await mia.button("Teo").click()
    await mia.button("Add friend").click()
    await expect(teo("#inbox")).to_contain_text("Mia wants to be your friend")
    await teo.button("Accept").click()
    await expect(mia.button("Remove friend")).to_be_visible()

    await mia.page.goto("/friends/")
    await expect(mia("#friends")).to_contain_text("online")
    await mia.button("Invite").click()
    await expect(mia("#invited")).to_contain_text("Teo is invited")
    await expect(teo("#inbox")).to_contain_text("Mia invites you to play")
    await teo.button("Accept").click()
    await teo.sees_phase("draw")
    await expect(mia("#table-facts")).to_have_text("Rated")
    await teo("#panel-toggle").click()
    await teo("#resign").click()
    await teo("#confirm-resign [value=resign]").click()

    await expect(mia("#outcome")).to_contain_text(
        re.compile(r"Mia.*rating \+\d+.*Teo.*rating −\d+")
    )
    await mia.page.goto("/leaderboard/")
    await expect(mia(".row--own")).to_contain_text(re.compile(r"1\s+Mia\s+15\d\d"))
    await teo.page.goto("/players/Mia/")
    await expect(teo(".figures").first).to_contain_text(re.compile(r"#1.*10 / 10.*0 : 1", re.S))
    await expect(teo(".chart")).to_be_visible()


async def test_report_a_line_ban_in_the_admin_and_see_the_game_end(visitors, site):
    ana, troll = await visitors.new("Ana"), await visitors.new("Troll")
    code = site.backstage("table_for", ["Ana", "Troll"], deal=deals.PLAIN)
    for player in (ana, troll):
        await player.open_table(code)
    await troll("#chat-text").fill("Something rude")
    await troll.page.keyboard.press("Enter")
    await ana.button("Report this message").click()
    await ana("#player").get_by_role("button", name="Send").click()
    await expect(ana("#player .says:not(.says--refusal)")).to_contain_text("Thank you")
    await expect(ana("#player-card")).to_contain_text("Member since")

    moderator = await visitors.new("Moderator")
    site.backstage("make_moderator", "Moderator")
    await moderator.page.goto("/admin/")
    await moderator.button("Troll").click()
    await expect(moderator("mark")).to_have_text("Something rude")
    await moderator.button("Ban").click()
    await moderator("[name=reason]").fill("Insults")
    troll.expected_faults = "403"
    await moderator.button("Ban").click()

    await expect(ana("#outcome-title")).to_have_text("You win!")
    await expect(troll("main")).to_contain_text(re.compile("You are banned.*Insults", re.S))


async def test_the_lobby_lists_and_an_invitation_waits_until_the_game_is_over(visitors, site):
    ana = await visitors.game_for_one(deals.PLAIN)
    eva = await visitors.new("Eva", PHONE)
    visitors.account("Leo")
    code = site.backstage("table_for", ["Leo"], seat_count=3, limit=50)
    await eva.page.goto("/")
    row = eva(f'[data-table="{code}"]')
    await expect(eva("#online")).to_contain_text("Ana")
    await expect(eva("#games")).to_contain_text("Ana · Ivo")
    await expect(row.locator(".tags li:visible")).to_have_text(
        ["Rules: Croatian", "To 50 points", "60 s a turn", "Unrated"]
    )
    await row.get_by_role("button", name="Leo").click()
    await expect(eva("#player-card")).to_contain_text("Member since")
    await eva.page.keyboard.press("Escape")
    await eva.button("Play with anyone").click()

    await eva("#waiting-invite").click()
    await eva("#invite-nickname").fill("ana")
    await eva.page.keyboard.press("Enter")
    await expect(eva.button("Withdraw the invitation")).to_be_visible()
    await expect(eva("#invited")).to_have_text(
        "Ana is in another game, and will see your invitation after it."
    )
    await expect(ana("#inbox")).to_contain_text("Eva invites you")
    await expect(ana("#inbox")).to_be_hidden()
    site.backstage("resign", ana.code, 1)
    await ana.button("Decline").click()
    await expect(eva.button("Withdraw the invitation")).to_be_hidden()
    await expect(eva("#invited")).to_have_text("Ana declined your invitation.")
