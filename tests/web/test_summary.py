import zlib

from msgspec.structs import replace

from tests.builders import NINE_HANDS, entry, game
from tests.scorebooks import listed


def summary(user, played):
    user.bring_in(played)
    return user.get(f"{user.table}/summary")


def test_the_summary_tells_the_game(user):
    page = summary(user, game(*NINE_HANDS))
    assert "Ana & Cy beat Ben & Di, 522 to 424 From 122 behind, in 9 hands." in page.text
    assert "6 1+3 7 40 + 3 bags − 100 bag penalty −57 1 221 3+3 6 made +60 3 343" in page.text
    assert "Bids made 9 of 9 7 of 9 Nils made 1 of 1 1 of 1 Bags taken 12 4" in page.text
    assert [link.rpartition("/")[2] for link in page.links if "export" in link] == ["export.csv"]


def test_misdeals_and_points_left_out_are_shown(user):
    in_play = (entry("- -", adjust=-50), entry("- -"))
    played = replace(game("7 7, 6 6"), deals=(2, 3), misdeals=(1,), in_play=in_play)
    text = summary(user, replace(played, stopped="leader")).text
    assert "Total Misdeal 1 7 7 made" in text
    assert "Left out of the score: −50 agreed" in text
    assert "To come" not in text


def test_bags_with_no_effect_are_not_shown(user):
    assert "bag" not in summary(user, game("4 7, 6 6", preset="cookout")).text.lower()


def test_a_books_table_reads_books_and_sandbags(user):
    text = summary(user, game("- 8, - 5", "4 7, 6 6", preset="books")).text
    assert "80 for 8 books" in text
    assert "Sandbags taken 3 0" in text
    assert "trick" not in text


def test_a_game_with_no_hands_has_no_chart(user):
    page = summary(user, replace(game(start=[510, 320]), stopped="leader"))
    assert "A result from paper." in page.text
    assert "<figure" not in page.html


def test_a_spreadsheet_is_sent_compressed(user):
    user.bring_in(game(*NINE_HANDS))
    for path in (f"{user.table}/export.csv", "/games/export.csv"):
        packed = user.client.get(path, headers={"Accept-Encoding": "gzip, deflate"})
        assert packed.content_encoding
        assert zlib.decompress(packed.data, 32 + zlib.MAX_WBITS) == user.client.get(path).data


def test_the_summary_tells_the_story_and_names_the_scorebook_to_its_holder(user, stranger):
    user.submit("/scorebook", name="Friday crew")
    hands = "4+blind nil 5+0, 4+3 8", "5+5 13, 2+1 0"
    user.bring_in(game(*hands, blind_nil_win=200, win_score=300))
    text = user.get(f"{user.table}/summary").text
    assert "♠︎ Friday crew" in text
    assert (
        "Ana & Cy ran a Boston in hand 2. Cy made a blind nil in hand 1. "
        "Ana & Cy made a bid of 10 in hand 2."
    ) in text
    assert ("Cy bid blind nil" in text, "3 bags A Boston" in text) == (True, True)
    assert "Friday crew" not in stranger.get(f"{user.table}/summary").text


def test_a_dated_result_short_of_the_target_is_a_result_from_paper(user):
    user.submit(
        "/games/result", name0="Ana", name1="Ben", score0=320, score1=200, played_on="2026-10-03"
    )
    [user.table] = listed(user)
    assert "A result from paper" in user.get(f"{user.table}/summary").text


def test_a_forfeit_is_named_once_and_with_no_score(user):
    text = summary(user, replace(game("4 4, 8 9"), forfeit=1)).text
    assert "Ana & Cy beat Ben & Di by forfeit Play stopped after 1 hand." in text
    assert text.count("forfeit") == 1
    assert "Ana & Cy beat Ben & Di by forfeit" in user.get(f"{user.table}/share").text
