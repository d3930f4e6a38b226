"""The small forms on a promotion's page, each read into the step that it asks for."""

from collections.abc import Mapping
from functools import partial

from floorcall.cards import Entropy
from floorcall.room.house import HouseSettings
from floorcall.room.money import typed_cents
from floorcall.room.promotions import claims, draw, halts, lodging
from floorcall.rulebooks import Refusal
from floorcall.service.promotions import Step
from floorcall.web.plain_forms import whole_number


def step_for(typed: Mapping[str, str], house: HouseSettings, source: Entropy) -> Step:
    why, told = typed["why"], bool(typed["told"])
    number = partial(whole_number, typed["number"], "The number of an award or a claim")
    match typed["do"]:
        case "lodge":
            at_ms = house.instant(typed["at"]) if typed["at"] else None
            return partial(lodging.lodge, reference=typed["reference"], at_ms=at_ms)
        case "enter":
            return partial(draw.enter, names=typed["names"], mark=typed["mark"])
        case "strike":
            return partial(draw.strike, entry=whole_number(typed["entry"], "An entry"), why=why)
        case "draw":
            return partial(draw.draw, source=source, scrutineer=typed["scrutineer"])
        case "contact" if by := next((way for way in claims.CONTACTS if way == typed["by"]), None):
            return partial(claims.contact, number=number(), by=by, reached=bool(typed["reached"]))
        case "hand-over":
            return partial(claims.hand_over, number=number())
        case "pay":
            chosen = {
                tender: typed_cents("A payment", typed[tender]) for tender in claims.TENDERS if typed[tender].strip()
            }
            return partial(claims.pay, number=number(), chosen=chosen)
        case "reverse":
            return partial(claims.reverse_payment, number=number(), why=why)
        case "forfeit":
            return partial(claims.forfeit, number=number(), why=why)
        case "refuse-winner":
            return partial(claims.refuse_winner, number=number(), address=typed["address"], why=why, told=told)
        case "refuse":
            claimant, address, place = typed["claimant"], typed["address"], whole_number(typed["prize"], "A prize") - 1
            return partial(claims.refuse_claim, place=place, claimant=claimant, address=address, why=why, told=told)
        case "tell-claimant":
            return partial(claims.tell_claimant, claim=number())
        case "dispute":
            return partial(
                claims.decide_dispute,
                complainant=typed["complainant"],
                matter=typed["matter"],
                decision=typed["decision"],
                satisfied=bool(typed["satisfied"]),
                advised=bool(typed["advised"]),
            )
        case "postpone" | "cancel":
            return partial(halts.halt, why=why, cancel=typed["do"] == "cancel", told=told)
        case "report":
            return halts.report
        case "resume":
            return partial(halts.resume, validation=why, draw_again=bool(typed["again"]))
    raise Refusal("malformed", "Choose what to do with this promotion.")
