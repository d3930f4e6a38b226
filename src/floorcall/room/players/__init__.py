"""The register of players: who they are, and whether they may play."""

from floorcall.room.players.admission import check_may_play, check_may_wait, kept_from
from floorcall.room.players.player import Details, Player, PlayerEvent, Profile, SatDown, Who
from floorcall.room.players.register import amend, check_age, exclude, keep_apart, lift_exclusion, register, reunite
from floorcall.room.players.search import namesakes, search

__all__ = [
    "Details",
    "Player",
    "PlayerEvent",
    "Profile",
    "SatDown",
    "Who",
    "amend",
    "check_age",
    "check_may_play",
    "check_may_wait",
    "exclude",
    "keep_apart",
    "kept_from",
    "lift_exclusion",
    "namesakes",
    "register",
    "reunite",
    "search",
]
