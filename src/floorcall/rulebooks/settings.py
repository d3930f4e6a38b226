"""Every question that code may ask of a rulebook. `data/standard.toml` explains and answers each one."""

from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from floorcall.cards import Kind, LowStyle

T = TypeVar("T")

Limit = Literal["no-limit", "pot-limit", "half-pot", "fixed-limit", "spread-limit", "double-limit"]
Award = Literal["high", "low", "high-low", "high-low-8"]
Opening = Literal["A", "B", "C"]
EarlyWager = Literal["stands", "checks", "returned", "call-or-forfeit", "play-or-forfeit"]
Repair = Literal["unless-fixable", "unless-unseen"]
DeckReason = Literal["unfit", "majority", "house"]
PromotionItem = Literal[
    "manner", "awarding", "eligibility", "wager", "nature", "place", "claiming", "notifying", "publishing"
]
BarredPrize = Literal["tobacco", "firearms", "weapons", "prescribed"]
SeatContest = Literal["first-asked", "draw"]
Sanction = Literal[
    "warning", "dead-hand", "void-wager", "pot-forfeit", "void-hand", "removal", "exclusion", "detention"
]
Review = Literal["none", "senior-staff", "regulator", "regulator-in-writing"]
DeckSize = Literal[52, 48, 44, 40, 36, 32]
Count = Annotated[int, Meta(ge=0)]
Percent = Annotated[float, Meta(ge=0, le=100)]
Packet = Annotated[str, Meta(pattern="^[du]+$")]


class Cite(Struct, frozen=True, forbid_unknown_fields=True):
    """A rule on which all rulebooks agree, so that only the clause differs."""

    clause: str


class Setting(Struct, Generic[T], frozen=True, forbid_unknown_fields=True):
    value: T
    clause: str


class Rules(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The settings in force at one table. Stored hands hold them, so a new one needs a default."""

    # Cards and games
    games: Setting[tuple[str, ...]]
    decks: Setting[tuple[DeckSize, ...]]
    joker: Setting[bool]
    most_players: Setting[Count]
    hand_order: Setting[tuple[Kind, ...]]
    ace_low_straights: Setting[Literal["always", "optional"]]
    awards: Setting[tuple[Award, ...]]
    low_hands: Setting[LowStyle]
    best_hand: Cite

    # Dealing
    first_button: Setting[Literal["dealer-left", "dealer-right"]]
    dealing: Cite
    hole_packets: Setting[tuple[Packet, ...]]
    burns: Setting[bool]
    discarding: Cite
    fifth_card_waits: Setting[bool]
    reshuffle: Cite
    shared_last_card: Setting[Literal["never", "dealt", "dealt-and-read"]]

    # Forced bets
    blind_count: Setting[tuple[Count, Count]]
    blinds_in_order: Setting[bool]
    blinds_rise: Setting[bool]
    last_blind_covers_minimum: Setting[bool]
    antes: Setting[Literal["barred", "optional", "required", "instead-of-blinds"]]
    ante_within_big_blind: Setting[bool]
    big_blind_ante: Setting[Literal["barred", "optional", "only"]]
    bring_in: Setting[Literal["none", "up-to-a-bet", "full-bet"]]
    most_straddles: Setting[Count]
    straddle_always_offered: Setting[bool]
    straddles_double: Setting[bool]
    straddle_step: Setting[Literal["big-blind", "straddle", "either"]]
    heads_up: Setting[Literal["as-usual", "button-posts", "button-posts-and-opens"]]
    least_stack: Setting[Literal["any", "big-blind"]]

    # Whose turn
    in_turn: Cite
    folds_may_go_unrecorded: Setting[bool]
    first_opener: Cite
    later_opener: Cite
    suits_break_ties: Setting[bool]
    all_in_opener: Setting[Literal["next-player", "next-card"]]
    opener_must_bet: Setting[bool]
    openings: Setting[tuple[Opening, ...]]

    # Betting
    limits: Setting[tuple[Limit, ...]]
    bets_follow_big_blind: Setting[bool]
    chips_only: Cite
    odd_wagers: Setting[bool]
    trivial_chips: Setting[Literal["play", "optional"]]
    table_stakes: Cite
    buy_in: Cite
    checking: Setting[Literal["any-round", "after-first-round", "never"]]
    check_facing_bet: Cite
    blind_option: Setting[Literal["check", "call"]]
    fold_when_free: Setting[bool]
    least_bet: Cite
    least_raise: Cite
    greatest_bet: Cite
    raise_cap: Setting[Count | Literal["none"]]
    cap_lifted: Setting[Literal["never", "heads-up", "heads-up-before-cap", "heads-up-last-round"]]
    short_opening: Setting[Literal["completed", "raised-in-full", "half-counts", "either"]]
    short_raise: Setting[Literal["completed", "raised-in-full", "half-counts", "either"]]
    reopening: Cite
    tap_out_in_bets: Setting[bool]
    raise_unanswerable: Setting[bool]
    raise_to_cover: Setting[bool]
    short_blind_counts_in_full: Setting[bool]
    open_pair_doubles: Setting[bool]
    novelty_deals: Setting[bool]

    # Showdown and pots
    side_pots: Cite
    uncalled: Cite
    all_in_face_up: Setting[bool]
    all_in_must_show: Setting[Literal["nobody", "all-in", "everyone"]]
    called_must_show: Setting[bool]
    better_must_show: Setting[bool]
    last_hand_must_show: Setting[bool]
    odd_chips: Setting[Literal["first-winner", "one-each"]]
    most_boards: Setting[Count]
    boards_need_blinds: Setting[tuple[Count, Count]]
    boards_agreed_by: Setting[Literal["two-players", "each-pot"]]

    # Commission
    commission: Setting[bool]
    percent_range: Setting[tuple[Percent, Percent]]
    percent_rates: Setting[tuple[Percent, ...]]
    top_rate_buy_in: Setting[Count]
    cap_required: Setting[bool]
    minimum_commission_allowed: Setting[bool]
    hand_fee: Setting[Literal["barred", "any", "one-dollar"]]
    board_fee: Setting[bool]
    commission_base: Setting[Literal["all-pots", "each-pot"]]
    commission_rounding: Setting[Literal["chip", "dollar"]]
    free_forced_bets: Setting[Literal["never", "blinds", "blinds-and-antes"]]
    free_tie: Setting[Literal["never", "all-contributors", "all-dealt-in"]]
    free_losing_winner: Setting[bool]

    # Words and chips
    declarations: Cite
    spoken_fold: Cite
    knock: Cite
    first_signal: Cite
    invalid_declaration: Cite
    short_declared_raise: Setting[Literal["completed", "call"]]
    single_chip: Setting[Literal["call", "amount"]]
    like_chips_call: Setting[bool]
    under_call: Setting[Literal["completed", "call-or-withdraw", "call-or-forfeit", "forfeit-from-half"]]
    under_raise: Setting[Literal["call", "completed-from-half", "completed-or-forfeit"]]
    string_bet: Setting[Literal["first-motion", "free-after-raise"]]
    least_turn_seconds: Setting[Count]
    called_clock_seconds: Setting[Count]
    clock_called_by: Setting[Literal["dealer", "supervisor"]]
    clock_countdown_seconds: Setting[Count]
    clock_expiry: Setting[Literal["dead", "check-if-free"]]
    most_extensions: Setting[Count | Literal["none"]]
    show_one: Setting[Literal["at-once", "after-the-hand", "unless-mucked"]]
    ask_to_see: Setting[Literal["never", "dead", "live-if-asker-is"]]

    # Action out of turn
    substantial_action: Setting[Literal["any", "in-turn"]]
    early_fold: Cite
    early_check: Setting[Literal["binds-if-unchanged", "no-raise"]]
    early_wager_after_folds: Setting[EarlyWager]
    early_wager_after_checks: Setting[EarlyWager]
    early_wager_after_calls: Setting[EarlyWager]
    early_wager_after_smaller: Setting[EarlyWager]
    early_wager_after_larger: Setting[EarlyWager]
    early_short_raise_stands: Setting[bool]
    prompted_action: Cite
    skipped_player: Cite

    # Misdeals
    misdeal_until: Setting[Literal["substantial-action", "first-round"]]
    misdeal_refund: Cite
    redeal: Cite
    exposed_cut: Setting[Literal["misdeal", "misdeal-any-time"]]
    no_shuffle: Cite
    no_cut: Cite
    wrong_button: Cite
    out_of_order: Setting[Repair]
    missed_hand: Setting[Repair]
    dealt_in_by_error: Cite
    exposed_hole_card: Setting[Literal["becomes-burn", "misdeal", "kept", "becomes-up-card"]]
    second_exposed_card: Cite
    boxed_hole_card: Setting[Literal["mucked", "as-exposed"]]

    # Irregularities
    boxed_card: Setting[Literal["mucked", "plays", "misdeal"]]
    exposed_later_card: Cite
    exposed_by_player: Cite
    early_card: Setting[Literal["reshuffled", "reshuffled-with-burn", "set-aside", "plays"]]
    early_card_before_bets: Cite
    early_card_stands: Setting[bool]
    missed_round: Cite
    extra_board_card: Setting[Literal["next-burn", "reshuffled", "redealt", "plays"]]
    extra_cards_stand: Setting[bool]
    several_extra_cards: Cite
    redeal_takes_burn: Setting[bool]
    missed_burn: Setting[Literal["fixed-or-redealt", "fixed-or-stands", "fixed", "redealt"]]
    extra_burn: Cite
    misdirected_draw: Cite
    short_stub: Cite
    missed_discard: Cite
    wrong_count_early: Setting[Literal["unless-fixable", "misdeal", "as-late"]]
    wrong_count_late: Setting[Literal["dead", "refunded", "refunded-unless-acted"]]
    wrong_count_survivor: Setting[Literal["void", "last-to-fold"]]
    mucked_hand: Cite
    mucked_by_dealer: Setting[Literal["no-redress", "raise-returned"]]
    tabled_hand_survives: Setting[bool]
    agreed_split: Cite
    ruled_dead: Cite
    fouled_deck: Setting[Literal["void", "may-void"]]
    deck_notices: Setting[tuple[str, ...]]
    disruption: Cite
    fraud: Cite
    fraud_forfeits: Setting[bool]
    other_error: Setting[Literal["staff-decide", "all-agree"]]
    result_final: Cite

    # Running a table with real cards
    deck_checked: Cite
    deck_checked_at_close: Setting[bool]
    decks_secured: Cite
    dealer_changes_deck: Setting[tuple[DeckReason, ...]]
    floor_changes_deck: Setting[tuple[DeckReason, ...]]
    new_deck_colour: Setting[bool]
    old_deck_counted: Setting[bool]
    two_decks: Setting[bool]
    deck_count: Cite
    shuffle: Cite
    cut: Setting[Literal["anywhere", "away-from-ends"]]
    cut_by: Setting[Literal["dealer", "button-offered"]]
    gathering_bets: Cite
    losers_mucked: Cite
    winner_face_up: Cite
    rabbit_hunt: Setting[Literal["never", "supervisor-allows"]]
    notice_hands: Setting[Count]
    higher_minimum_minutes: Setting[Count]
    new_stakes_need_agreement: Setting[bool]
    right_to_complain: Setting[bool]

    # Promotions. Thresholds are in dollars, and must be exceeded.
    promotion_offered: Cite
    promotion_terms_shown: Cite
    promotion_terms: Setting[tuple[PromotionItem, ...]]
    appliance_details: Setting[tuple[str, ...]]
    vehicle_details: Setting[tuple[str, ...]]
    travel_details: Setting[tuple[str, ...]]
    real_estate_details: Setting[tuple[str, ...]]
    barred_prizes: Setting[tuple[BarredPrize, ...]]
    most_liquor_litres: Setting[Count | Literal["none"]]
    cash_for_credits: Setting[bool]
    lodging_hours: Setting[Count | Literal["none"]]
    amendment_needs_approval: Setting[bool]
    scrutineer_above: Setting[Count | Literal["none"]]
    notify_winner_days: Setting[Count | Literal["none"]]
    payment_choice_above: Setting[Count | Literal["none"]]
    claim_refused: Cite
    claimant_address_above: Setting[Count | Literal["none"]]
    promotion_complaint: Setting[bool]
    halted_promotion_notices: Setting[tuple[str, ...]]

    # Players, waiting lists and vacant seats
    least_age: Setting[Count]
    player_excluded: Cite
    kept_apart: Cite
    reserved_game: Cite
    waiting_list: Cite
    lists_kept_by: Setting[Literal["dealer", "supervisor"]]
    page_minutes: Setting[Annotated[int, Meta(ge=1, le=120)]]
    top_of_list_minutes: Setting[Count | Literal["none"]]
    seated_by: Setting[Literal["dealer", "supervisor"]]
    vacant_seat: Setting[Literal["table-first", "anticlockwise"]]
    opening_seat: Setting[SeatContest]
    equal_claims: Setting[SeatContest]
    supervisor_allots_seats: Setting[bool]
    players_only: Cite
    one_seat: Cite
    gaming_hours: Cite
    broken_game: Cite
    return_stake_minutes: Setting[Count | Literal["none"]]
    extra_seat: Setting[bool]
    play_overs: Setting[bool]
    pick_up_big_blinds: Setting[Count | Literal["none"]]
    pick_up_as_blind_arrives: Setting[bool]
    pick_up_hands: Setting[Count | Literal["none"]]
    pick_up_laps: Setting[Count | Literal["none"]]
    pick_up_needs: Setting[Literal["nothing", "full-table", "waiting-player"]]
    most_absent: Setting[Count | Literal["none"]]

    # Jackpots
    jackpots: Setting[bool]
    jackpot_one_game: Cite
    jackpot_sign: Cite
    jackpot_hands: Setting[Literal["any", "royal-first", "flopped-royal-only"]]
    most_jackpot_prizes: Setting[Count]
    jackpot_increment: Cite
    void_increment: Setting[Literal["covers-redeal", "reversed"]]
    missed_increment: Cite
    jackpot_claim: Cite
    jackpot_flop: Cite
    jackpot_recorded_by: Setting[Literal["dealer", "floor"]]
    jackpot_deck_counted: Setting[bool]
    jackpot_confirmed: Cite
    jackpot_order: Cite
    jackpot_rounding: Setting[Literal["down", "up-to-chip", "up-to-dollar"]]
    jackpot_change: Setting[Literal["with-notice", "after-a-win", "next-day-unless-won"]]
    jackpot_notice_minutes: Setting[Count]
    jackpot_fault_notices: Setting[tuple[str, ...]]

    # Coming into a game with blinds
    new_player: Setting[Literal["dealt-in", "posts"]]
    first_lap_free: Setting[Literal["never", "always", "ahead-of-button"]]
    ordered_move_free: Setting[bool]
    missed_blinds: Setting[Literal["forgiven", "those-missed", "all"]]
    free_seat_change: Setting[Count | Literal["none"]]
    extra_player: Setting[bool]

    # Charges for a seat, and the shot clock
    charge_required: Setting[bool]
    charge_notice_hands: Setting[Count]
    charge_notice_waived: Setting[bool]
    time_charge: Setting[Literal["barred", "quarter-hours", "whole-hours"]]
    time_follows_player: Setting[bool]
    sitting_fee: Setting[bool]
    jackpot_fee: Setting[bool]
    commission_checks: Setting[bool]
    shot_clock: Cite
    fixed_turn_seconds: Setting[Count | Literal["none"]]
    fixed_extension_seconds: Setting[Count | Literal["none"]]
    fixed_extension_fee: Setting[Count | Literal["none"]]
    late_extension: Setting[bool]
    extra_time_fee: Setting[Literal["house", "shared"]]

    # Stacks between hands, and the end of a game
    chips_removed: Setting[Literal["never", "purchases", "with-approval"]]
    stake_corrected: Cite
    unposted_hand: Setting[Literal["posts", "dead-after-action"]]
    unposted_return: Cite
    absent_at_deal: Cite
    declared_players: Setting[bool]
    freeze_out: Setting[bool]
    closing_minutes: Setting[Count | Literal["none"]]
    closing_hands: Setting[Count]

    # Tournaments: conditions and entry
    conditions_shown: Cite
    conditions_complete: Setting[bool]
    conditions_prevail: Setting[bool]
    conditions_approved: Setting[bool]
    director_named: Setting[bool]
    most_fee_percent: Setting[Percent]
    fee_on_rebuys: Setting[bool]
    entry_signed: Cite
    entry_members: Cite
    single_entry: Setting[bool]
    most_buy_backs: Setting[Count | Literal["none"]]
    rebuy_when: Setting[Literal["up-to-start", "below-start", "broke", "never"]]
    add_on: Cite
    equal_stacks: Setting[bool]
    unpaid_eliminated: Setting[bool]
    withdrawal_refunded: Setting[bool]
    cancellation: Cite
    start_altered: Cite
    substitutes: Cite

    # Tournaments: seats and play
    tournament_tables: Cite
    seat_ballot: Cite
    seats_fixed: Setting[bool]
    tournament_buttons: Setting[tuple[Literal["dead", "moving"], ...]]
    rotating_deal: Cite
    absent_hand: Setting[Literal["dead", "dead-but-last-blind", "folded-in-turn"]]
    no_show_levels: Setting[Count]
    no_show_refund: Setting[Literal["never", "fee-if-approved", "if-replaced"]]
    tournament_limits: Cite
    tournament_breaks: Cite
    tournament_pace: Cite
    tournament_dispute: Cite
    bonus_round: Cite
    elimination_round: Cite
    heads_up_matches: Setting[Count | Literal["any"]]
    hand_for_hand_seconds: Setting[Count]
    chip_race: Cite
    chips_counted: Cite
    chips_returned: Cite

    # Tournaments: penalties, places and prizes
    penalty_minutes: Setting[tuple[Count, ...]]
    penalty_hands: Setting[tuple[Count, ...]]
    penalty_rounds: Setting[tuple[Count, ...]]
    hidden_chips: Setting[Literal["forfeited", "disqualified"]]
    disqualification: Cite
    ejected_keeps_prize: Setting[bool]
    minor_forfeits_prize: Setting[bool]
    elimination: Cite
    places_recorded: Cite
    bust_order: Setting[Literal["starting-stack", "chips-put-in"]]
    bust_tie: Setting[Literal["shared", "high-card", "first-all-in"]]
    busts_across_tables: Setting[Literal["shared", "ranked"]]
    winners_by_table: Setting[bool]
    closing_tie: Setting[Literal["shared", "high-card", "play-off"]]
    session_cut_short: Cite
    prize_pool: Cite
    prize_list: Cite
    added_prizes: Cite
    guarantee: Cite
    prize_deal: Cite

    # Conduct. A breach lists the sanctions that it carries besides `any_breach`; with none, it is no breach.
    any_breach: Setting[tuple[Sanction, ...]]
    breach_device: Setting[tuple[Sanction, ...]]
    device_sanctions: Setting[tuple[Sanction, ...]]
    staff_devices_exempt: Setting[bool]
    breach_voice_call: Setting[tuple[Sanction, ...]]
    breach_coaching: Setting[tuple[Sanction, ...]]
    breach_taking_advice: Setting[tuple[Sanction, ...]]
    breach_tournament_advice: Setting[tuple[Sanction, ...]]
    breach_sharing: Setting[tuple[Sanction, ...]]
    breach_table_talk: Setting[tuple[Sanction, ...]]
    breach_unprotected: Setting[tuple[Sanction, ...]]
    breach_discards: Setting[tuple[Sanction, ...]]
    breach_stub: Setting[tuple[Sanction, ...]]
    breach_lending: Setting[tuple[Sanction, ...]]
    breach_playing_for_another: Setting[tuple[Sanction, ...]]
    breach_side_bet: Setting[tuple[Sanction, ...]]
    breach_collusion: Setting[tuple[Sanction, ...]]
    breach_cheating: Setting[tuple[Sanction, ...]]
    breach_miscall: Setting[tuple[Sanction, ...]]
    breach_language: Setting[tuple[Sanction, ...]]
    breach_signing: Setting[tuple[Sanction, ...]]
    breach_order: Setting[tuple[Sanction, ...]]
    breach_etiquette: Setting[tuple[Sanction, ...]]
    repeat_penalised: Setting[bool]
    breach_behaviour: Setting[tuple[Sanction, ...]]
    breach_staff_advice: Setting[tuple[Sanction, ...]]
    breach_staff_procedure: Setting[tuple[Sanction, ...]]
    breach_tip: Setting[tuple[Sanction, ...]]
    breach_dealer_playing: Setting[tuple[Sanction, ...]]
    order_english: Setting[bool]
    order_silence: Setting[bool]
    order_onlookers: Setting[bool]
    language_games: Setting[bool]
    wager_refused: Setting[bool]
    table_approval: Setting[bool]
    holding_inspected: Setting[Literal["after-the-hand", "any-time"]]
    holding_confidential: Cite
    error_corrected: Cite
    incident_notified: Cite
    dispute: Cite
    uncovered_dispute: Setting[bool]
    dispute_review: Setting[Review]
    regulator: Setting[str]
    rules_on_request: Setting[Literal["to-read", "to-read-or-buy"]]
    rule_changes_posted: Cite
    fairness_pledge: Setting[bool]
    conduct_disclaimer: Setting[bool]
    chips_disclaimer: Setting[bool]
