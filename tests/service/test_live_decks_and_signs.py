import pytest

from floorcall.cards import parse_cards
from floorcall.room.live import commands as c
from floorcall.rulebooks import Commission, printed_sign, usual_sign
from tests.support.hands import under
from tests.support.live import refusal

GAMES = {"canberra": "two-card-manila"}
MINUTE_MS = 60_000


def each_clause(*rows):
    """Each row begins with the citation that it tests."""
    return [pytest.param(*row, marks=pytest.mark.clause(row[0]), id=row[0]) for row in map(_as_row, rows)]


def _as_row(row):
    return (row,) if isinstance(row, str) else row


def table_for(live, clause, **options):
    book = clause.split()[0]
    return live.open(book, GAMES.get(book, "holdem"), **options)


def colours(live):
    decks = live.view().deck.decks
    return [deck and deck.colour for deck in (decks.in_play, decks.in_shuffler, *decks.secured)]


@pytest.mark.parametrize("clause", each_clause("nsw 4.2", "canberra 2.4", "adelaide 4", "wa 2.2"))
def test_no_hand_starts_until_a_deck_has_been_checked(live, clause):
    table_for(live, clause, deck=None)
    assert refusal(live.start) == refusal(live.do, c.BringDeck("red")) == ("check-deck", clause)
    live.do(c.BringDeck("red", checked=True))
    assert (live.last_act().who, live.last_act().clause) == ("Dealer", clause)
    live.start()


@pytest.mark.clause("canberra 2.4")
def test_in_canberra_the_deck_is_checked_again_at_the_close(live):
    table_for(live, "canberra")
    assert refusal(live.do, c.Close()) == ("check-deck", "canberra 2.4")
    live.do(c.Close(deck_checked=True, agreed=True))
    assert "deck checked" in live.last_act().after


@pytest.mark.parametrize("clause", each_clause("nsw 4.3", "adelaide 6"))
def test_a_deck_checked_early_is_secured_and_used_once_without_another_check(live, clause):
    table_for(live, clause, deck=None).do(c.BringDeck("blue", "secure", checked=True))
    assert (live.last_act().clause, colours(live)) == (clause, [None, None, "blue"])
    live.do(c.BringDeck("blue"))
    assert colours(live) == ["blue", None]


@pytest.mark.parametrize(
    ("clause", "by_dealer", "by_floor"),
    each_clause(
        ("nsw 4.4", "", "unfit"),
        ("canberra 2.5", "", "unfit majority house"),
        ("adelaide 5a", "unfit majority", "unfit majority house"),
        ("wa 2.2", "unfit majority", "unfit majority"),
    ),
)
def test_a_deck_is_changed_between_hands_by_those_who_may_for_the_reasons_allowed(live, clause, by_dealer, by_floor):
    table_for(live, clause)
    for role, allowed in (("dealer", by_dealer), ("supervisor", by_floor)):
        for reason in ("unfit", "majority", "house"):
            colour = "blue" if colours(live)[0] == "red" else "red"
            change = c.BringDeck(colour, checked=True, reason=reason, old_counted=True)
            if reason in allowed:
                live.do(change, role)
                assert (live.last_act().after, live.last_act().clause) == (f"{colour} in play", clause)
            else:
                assert refusal(live.do, change, role)[1] == clause
    live.start()
    assert refusal(live.do, c.BringDeck("green", checked=True, reason="unfit"), "supervisor") == ("in-hand", clause)


@pytest.mark.parametrize("clause", each_clause("adelaide 5b", "wa 2.2"))
def test_the_new_deck_must_be_another_colour(live, clause):
    table_for(live, clause)
    assert refusal(live.do, c.BringDeck("red", checked=True, reason="unfit")) == ("deck-colour", clause)


@pytest.mark.clause("wa 2.2")
def test_in_wa_the_old_deck_is_proved_complete_first(live):
    table_for(live, "wa")
    assert refusal(live.do, c.BringDeck("blue", checked=True, reason="majority")) == ("count-deck", "wa 2.2")


@pytest.mark.clause("nsw 5.2")
def test_with_a_shuffler_two_decks_of_different_colours_take_turns(live):
    live.open()
    assert refusal(live.do, c.BringDeck("red", "shuffler", checked=True)) == ("deck-colour", "nsw 5.2")
    live.do(c.BringDeck("blue", "shuffler", checked=True))
    for colour in ("red", "blue", "red"):
        assert live.prompts()[f"Take the {colour} deck from the shuffler."] == "nsw 5.2"
        live.quick_hand()
        assert colours(live)[0] == colour


@pytest.mark.clause("canberra 2.1", "adelaide 4")
@pytest.mark.parametrize("clause", ["canberra 2.1", "adelaide 4"])
def test_some_rulebooks_use_one_deck(live, clause):
    table_for(live, clause)
    assert refusal(live.do, c.BringDeck("blue", "shuffler", checked=True)) == ("one-deck", clause)


@pytest.mark.parametrize("clause", each_clause("nsw 4.8", "canberra 2.6"))
def test_the_deck_is_counted_on_request_even_during_a_hand(live, clause):
    table_for(live, clause).start()
    cards = len(live.view().deck.faces)
    live.do(c.CountDeck(cards, "The inspector asked"))
    act = live.last_act()
    assert (act.why, act.after, act.clause) == ("The inspector asked", f"{cards} cards counted", clause)
    assert not live.hand.over


def test_the_deck_is_counted_after_a_hand_in_which_a_player_exposed_a_card(live):
    live.open().start()
    live.mishap("player-exposes", "Ann", "As")
    clause = live.hand.ruling[0].clause
    live.play("fold", "fold")
    assert refusal(live.start) == ("count-deck", clause)
    live.do(c.CountDeck(52))
    live.start()


@pytest.mark.clause("nsw 26.6")
def test_a_deck_of_51_returns_this_hands_bets_leaves_earlier_hands_and_prompts_the_notifications(live):
    live.open(stacks=(100,) * 3, commission=Commission(percent=10, cap=15)).start()
    live.play(20, "call", "fold")
    live.to_showdown()
    live.award("Ann")
    stacks = live.stacks()
    live.start()
    live.play(30, "call")
    live.do(c.CountDeck(51))
    assert live.stacks() == stacks == [118, 98, 80]
    assert any(step.text.startswith("Notify") and step.clause.startswith("nsw 26.6") for step in live.hand.ruling)
    assert refusal(live.start)[0] == "change-deck"
    live.do(c.BringDeck("blue", checked=True, reason="unfit"), "supervisor")
    live.start()
    assert live.ledger()["house/commission"] == 400


def test_a_void_hand_says_how_much_each_player_gets_back(live):
    live.open(stacks=(100, None, 100)).start()
    live.play(30, "call")
    live.do(c.CountDeck(51))
    assert [remark.text for remark in live.hand.working] == ["Give back 30 to Ann, 2 to Bo and 30 to Cy."]


@pytest.mark.parametrize("clause", each_clause("nsw 5.1", "canberra 7.1", "adelaide 27"))
def test_a_shuffle_is_called_for_before_every_hand(live, clause):
    table_for(live, clause)
    for _ in range(2):
        assert live.prompts()["Shuffle."] == clause
        live.quick_hand()


@pytest.mark.parametrize(
    ("clause", "words"),
    each_clause(
        ("nsw 5.3", "Cut it yourself."),
        ("canberra 7.2", "Cut it yourself, more than one card from either end."),
        ("adelaide 4", "Cut it yourself, more than one card from either end."),
        ("wa 7.1", "Offer Ann the cut. If they decline, cut it yourself."),
    ),
)
def test_the_cut_is_called_for_in_the_rulebooks_way(live, clause, words):
    assert table_for(live, clause).prompts()[words] == clause


@pytest.mark.clause("nsw 5.4", "wa 7.1")
def test_who_cut_is_recorded_and_only_in_wa_may_it_be_a_player(room, live):
    assert refusal(live.open().start, button_cuts=True) == ("cut", "nsw 5.4")
    live.open("wa").start(button_cuts=True)
    (started,) = (event for event in room.store.history(f"live/{live.id}") if event.kind == "LiveHandStarted")
    assert b'"dealer":"Dealer","cut_by":"Ann"' in started.body


@pytest.mark.parametrize("clause", each_clause("nsw 10.6", "adelaide 39"))
def test_bets_stay_in_front_of_the_players_until_the_round_ends(live, clause):
    table_for(live, clause).start()
    live.play(10, "fold")
    assert ([player.bet for player in live.hand.cards.players], live.hand.cards.pots) == ([1, 2, 10], [])
    assert live.prompts() == {f"Count the cards of {live.hand.names[0]} into the muck.": clause}
    live.play("call")
    assert ([player.bet for player in live.hand.cards.players], live.hand.cards.pots[0].amount) == ([0, 0, 0], 21)
    assert live.prompts()["Gather the bets into the pot."] == clause


@pytest.mark.clause("christchurch 11", "christchurch 13")
def test_losers_are_mucked_first_and_the_winning_hand_stays_on_show(live):
    live.open("christchurch", stacks=(None, None)).start()
    live.to_showdown("Kh9d4c", "2s", "As")
    live.show("Ann", "KsQs")
    live.show("Bo", "Ad9c")
    assert live.prompts()["Muck the losing hands, then push the pot."] == "christchurch 11"
    assert live.prompts()["Leave the winning hand face up until then."] == "christchurch 13"
    assert [card.face for card in live.hand.cards.players[live.player("Bo")].cards] == ["Ad", "9c"]


@pytest.mark.clause("christchurch 15")
def test_no_more_of_the_board_is_dealt_once_the_hand_is_over(live):
    live.open("christchurch").start()
    live.play("fold", "fold")
    assert refusal(live.deal, "Kh9d4c") == ("hand-over", "christchurch 15")


def hunt(live, cards, by="supervisor"):
    live.tap(c.HuntRabbit, tuple(parse_cards(cards)), by=by)


def win_on_the_flop(live):
    live.start()
    live.call_round()
    live.deal("Kh9d4c")
    live.play(10, "fold", "fold")


@pytest.mark.clause("christchurch 15")
def test_a_supervisor_may_allow_a_rabbit_hunt_which_changes_nothing(live):
    win_on_the_flop(live.open("christchurch", stacks=(200,) * 3))
    before = live.stacks(), live.hand.cards
    assert refusal(hunt, live, "AsKs", by="dealer")[0] == "not-allowed"
    hunt(live, "As")
    hunt(live, "AsKs")
    act = live.last_act()
    assert (act.what, act.clause) == ("Table 1: allowed a rabbit hunt in hand 1", "christchurch 15")
    assert (act.before, act.after, (live.stacks(), live.hand.cards)) == ("A♠", "A♠ K♠", before)
    assert "The rabbit hunt showed A♠ K♠, and changes nothing." in live.prompts()


@pytest.mark.parametrize("cards", ["", "AsKsQs", "AsAs", "Kh", "??"])
def test_a_rabbit_hunt_shows_only_cards_that_could_have_come(live, cards):
    win_on_the_flop(live.open("christchurch"))
    assert refusal(hunt, live, cards)[0] == "wrong-cards"


def test_only_a_supervisor_reopens_a_hand_after_a_rabbit_hunt(live):
    win_on_the_flop(live.open("christchurch"))
    hunt(live, "AsKs")
    assert refusal(live.tap, c.Undo) == ("needs-floor", "christchurch 15")
    live.tap(c.Undo, by="supervisor")
    assert refusal(hunt, live, "AsKs") == ("no-rabbit-hunt", "christchurch 15")


def test_other_rulebooks_allow_no_rabbit_hunt(live):
    win_on_the_flop(live.open("nsw"))
    assert (live.hand.cards_to_hunt, refusal(hunt, live, "AsKs")[0]) == (0, "no-rabbit-hunt")


def hands_until_the_sign_changes(live):
    old = live.view().sign
    for played in range(10):
        live.quick_hand()
        if live.view().sign != old:
            return played
    return None


@pytest.mark.parametrize(("clause", "hands"), each_clause(("nsw 8.3", 3), ("canberra 4.1", 1)))
def test_a_new_sign_waits_for_its_notice_unless_every_player_agrees(live, clause, hands):
    book = clause.split()[0]
    table_for(live, clause, min_buy_in=100)
    game, charges = GAMES.get(book, "holdem"), live.view().sign.commission
    signs = [usual_sign(book, game, "no-limit", min_buy_in=least, commission=charges) for least in (150, 200)]
    assert refusal(live.change_sign, signs[0], "dealer")[0] == "not-allowed"
    live.change_sign(signs[0], why="A bigger game")
    assert (live.view().notice.words, live.view().notice.hands) == ("Buy-in: At least 150", hands)
    assert hands_until_the_sign_changes(live) == hands
    act = live.last_act()
    assert (act.why, act.before, act.after) == ("A bigger game", "Buy-in: At least 100", "Buy-in: At least 150")
    live.change_sign(signs[1], agreed=True)
    assert hands_until_the_sign_changes(live) == 0


@pytest.mark.clause("nsw 8.3")
def test_a_higher_minimum_waits_twenty_minutes_even_if_all_agree(room, live):
    live.open().change_sign(usual_sign("nsw", "holdem", "no-limit", blinds=(2, 5), min_bet=5), agreed=True)
    room.now += 20 * MINUTE_MS - 1
    live.quick_hand()
    assert (live.view().sign.blinds, live.view().notice.clause) == ((1, 2), "nsw 8.3.3")
    room.now += 1
    live.start()
    assert [player.bet for player in live.hand.cards.players] == [2, 5, 0]


@pytest.mark.clause("adelaide 38")
def test_in_adelaide_higher_stakes_need_everyone_and_stacks_to_match(live):
    live.open("adelaide", stacks=(300, 150, None))
    higher = usual_sign("adelaide", "holdem", "no-limit", blinds=(2, 5), min_bet=5, min_buy_in=200)
    assert refusal(live.change_sign, higher) == ("not-agreed", "adelaide 38")
    assert refusal(live.change_sign, higher, agreed=True) == ("buy-in", "adelaide 38")
    live.do(c.SetStack(1, 200))
    live.change_sign(higher, agreed=True)
    assert hands_until_the_sign_changes(live) == 0


def test_a_game_with_another_deck_needs_that_deck_checked_and_the_last_hand_keeps_its_own_sign(live):
    live.open(commission=Commission(percent=10, cap=15)).quick_hand(100)
    manila = usual_sign("nsw", "two-card-manila", "no-limit", decimals=2, blinds=(50, 100), min_bet=100)
    live.do(c.SetStack(0, 70))
    live.change_sign(manila, agreed=True)
    assert refusal(live.start)[0] == "check-deck"
    live.do(c.BringDeck("red", checked=True))
    live.start()
    assert (live.hand.cards.players[live.player("Ann")].stack, live.ledger()["house/commission"]) == (7000, 1000)


@pytest.mark.parametrize("clause", each_clause("nsw 8.1", "adelaide 37", "adelaide 45", "wa 3.1", "canberra 4.1"))
def test_the_sign_on_show_gives_the_game_the_stakes_the_limits_and_the_order_of_hands(live, clause):
    book = clause.split()[0]
    live.open(book, GAMES.get(book, "holdem"), "fixed-limit", min_buy_in=100, max_buy_in=500)
    sign = live.view().sign
    printed = printed_sign(sign)
    lines = {line.label: line.text for line in printed.lines}
    assert f"bets of {sign.min_bet}, then {sign.big_bet}" in lines["Limit"]
    assert (lines["Buy-in"], "Blinds" in lines) == ("At least 100 and at most 500", bool(sign.blinds))
    assert lines["Game"].startswith(printed.game)
    assert printed.hands.index("Four of a kind") < printed.hands.index("Straight") < printed.hands.index("Two pair")


@pytest.mark.parametrize(("book", "clause"), [under("nsw 5.3", "nsw 5.4"), under("canberra 7.2", "canberra 7.2")])
def test_the_cut_is_the_dealers_and_never_the_buttons(live, book, clause):
    assert refusal(live.open(book).start, button_cuts=True) == ("cut", clause)


@pytest.mark.clause("adelaide A1")
def test_in_adelaide_even_the_small_blind_changes_only_by_agreement(live):
    live.open("adelaide", blinds=(1, 2), min_bet=2)
    level = usual_sign("adelaide", "holdem", "no-limit", blinds=(2, 2), min_bet=2)
    assert refusal(live.change_sign, level)[0] == "not-agreed"
    live.change_sign(level, agreed=True)
    assert hands_until_the_sign_changes(live) == 0
