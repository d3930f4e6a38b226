"""Small hands in other rooms' formats. In each usual one, Ann's aces beat Bo's kings for 30 each."""

import csv
import io
import json
from types import SimpleNamespace

from floorcall import histories
from floorcall.inputs import files_in

SEATS = "Seat 1: Ann ($1000 in chips); Seat 3: Bo ($1000 in chips); Seat 6: Cy ($1000 in chips)"
BLINDS = "Ann: posts small blind $5; Bo: posts big blind $10; *** HOLE CARDS ***"
OPENING = "Dealt to Ann [As Ad]; Cy: folds; Ann: raises $20 to $30; Bo: calls $20"
CHECKS = "Ann: checks; Bo: checks"
BOARD = (
    f"*** FLOP *** [Th 8c 3d]; {CHECKS}; *** TURN *** [Th 8c 3d] [4h]; {CHECKS}; "
    f"*** RIVER *** [Th 8c 3d 4h] [Jc]; {CHECKS}"
)
SHOWDOWN = "*** SHOW DOWN ***; Ann: shows [As Ad] (a pair); Bo: shows [Ks Kd] (a pair); Ann collected $57 from pot"
ACES_WIN = f"{BLINDS}; {OPENING}; {BOARD}; {SHOWDOWN}; *** SUMMARY ***; Total pot $60 | Rake $3"


def stars(play=ACES_WIN, game="Hold'em No Limit ($5/$10 USD)", seats=SEATS, button=6, number=71):
    table = "Table 'Kitchen' 6-max" + f" Seat #{button} is the button" * bool(button)
    lines = f"PokerStars Hand #{number}:  {game} - 2024/03/09 20:15:00 ET; {table}; {seats}; {play}"
    return lines.replace("; ", "\n") + "\n\n\n"


NOW_BLINDS = "Ann posts a small blind of 5; Bo posts a big blind of 10"
NOW_CHECKS = "Ann checks; Bo checks"
NOW_BOARD = (
    f"Flop:  [10♥, 8♣, 3♦]; {NOW_CHECKS}; Turn: 10♥, 8♣, 3♦ [4♥]; {NOW_CHECKS}; "
    f"River: 10♥, 8♣, 3♦, 4♥ [J♣]; {NOW_CHECKS}"
)
NOW_SHOWS = "Ann shows a A♠, A♦.; Bo shows a K♠, K♦."
NOW_ACES_WIN = (
    f"Your hand is A♠, A♦; {NOW_BLINDS}; Cy folds; Ann raises to 30; Bo calls 30; {NOW_BOARD}; {NOW_SHOWS}; "
    "Ann collected 60 from pot with Pair, A's"
)


def now_entries(play=NOW_ACES_WIN, number=1, heading="(No Limit Texas Hold'em) (dealer: Cy)", bo=1000):
    text = (
        f"-- starting hand #{number} (id: x{number})  {heading} --; "
        f"Player stacks: #1 Ann (1000) | #3 Bo ({bo}) | #6 Cy (1000); {play}; -- ending hand #{number} --"
    )
    for name in ("Ann", "Bo", "Cy"):
        text = text.replace(name, f'"{name} @ id-{name.lower()}"')
    return text.split("; ")


def now_log(entries=None, newest_first=True, delimiter=","):
    rows = [(entry, "2024-03-09T20:15:00.000Z", order) for order, entry in enumerate(entries or now_entries())]
    file = io.StringIO()
    writer = csv.writer(file, delimiter=delimiter, lineterminator="\n")
    writer.writerows([("entry", "at", "order"), *(rows[::-1] if newest_first else rows)])
    return file.getvalue()


def ohh_round(street, cards, *actions):
    def action(player, what, detail=0):
        return {"player_id": player, "action": what} | {"cards" if isinstance(detail, list) else "amount": detail}

    return {"street": street, "cards": cards.split(), "actions": [action(*each) for each in actions]}


OHH_BLINDS = (0, "Post SB", 5), (1, "Post BB", 10)
OHH_SHOWS = ohh_round("Showdown", "", (0, "Shows Cards", ["As", "Ad"]), (1, "Shows Cards", ["Ks", "Kd"]))


def ohh(indent=None, **fields):
    checks = (0, "Check"), (1, "Check")
    usual = {
        "game_number": "71",
        "game_type": "Holdem",
        "bet_limit": {"bet_type": "NL"},
        "dealer_seat": 6,
        "big_blind_amount": 10,
        "players": [
            {"id": id, "seat": seat, "name": name, "display": "?", "starting_stack": 1000}
            for id, (seat, name) in enumerate([(1, "Ann"), (3, "Bo"), (6, "Cy")])
        ],
        "rounds": [
            ohh_round("Preflop", "", *OHH_BLINDS, (2, "Fold"), (0, "Raise", 25), (1, "Call", 20)),
            *(ohh_round(*street, *checks) for street in (("Flop", "Th 8c 3d"), ("Turn", "4h"), ("River", "Jc"))),
            OHH_SHOWS,
        ],
        "pots": [{"amount": 60, "rake": 3, "player_wins": [{"player_id": 0, "win_amount": 57}]}],
    }
    return json.dumps({"ohh": usual | fields}, indent=indent) + "\n\n"


def audit_file(content, name, rulebook=None):
    found = list(histories.audit(files_in(io.BytesIO(content), name), rulebook))
    return SimpleNamespace(
        hands=[each for each in found if isinstance(each, histories.AuditedHand)],
        unreadable=[each for each in found if isinstance(each, histories.UnreadableFile)],
    )


def audited(text, rulebook=None):
    report = audit_file(text.encode(), "hands", rulebook)
    assert not report.unreadable, report.unreadable
    return report.hands


def nets(text):
    """Of the file's one hand, which must be complete and agree with its own result."""
    [hand] = audited(text)
    given = histories.answer(hand.outcome)
    assert hand.verdict == "agrees", given
    return {name: net for name, net in zip(given["players"], given["net"], strict=True) if net}


def fault(text):
    """The verdict on the file's one hand, and all that is said against it."""
    [hand] = audited(text)
    given = histories.answer(hand.outcome)
    said = [f"Line {finding.line}: {finding.message}" for finding in hand.findings]
    return hand.verdict, " ".join([*said, given.get("error", ""), *given["notes"]]).strip()
