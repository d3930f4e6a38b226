// What the console's socket sends: the browser's copy of room/live/view.py and hand_view.py, as far as it is used.

import type { Child } from "../dom.js";
import type { Cards, Move, Remark, Sign } from "../table/view.d.ts";

export type { Remark };

export interface Turn {
  player: number;
  can: Move[];
  call: number;
  least: number | null;
  most: number | null;
  opened: boolean;
  quick: Record<string, number>;
}

export interface Possible {
  kind: string;
  title: string;
  group: string;
  players: [number, number];
  among: number[];
  cards: [number, number];
  choices: Record<string, string>;
  choices_by_player: Record<number, Record<string, string>>;
  discretion: boolean;
}

export interface Hand {
  number: number;
  names: string[];
  cards: Cards;
  over: boolean;
  remarks: Remark[];
  ruling: Remark[];
  ruling_is_new: boolean;
  result: Remark[];
  working: Remark[];
  prompts: Remark[];
  undo: string | null;
  turn: Turn | null;
  dealing: { what: string; up: string[]; may_skip: boolean } | null;
  showdown: boolean;
  splits: boolean;
  pots_to_award: number[];
  high_named: number[];
  to_show: [player: number, unknown: number][];
  skipped: number[];
  seen: string[];
  substantial_action: Remark | null;
  clock_seconds: number;
  clock_clause: string;
  clock_runs: boolean;
  may_buy_time: boolean;
  cards_to_hunt: number;
  mishaps: Possible[];
}

export interface Seat {
  name: string;
  stack: number | null;
  away: boolean;
  player: number | null;
  owes: string;
  posts: boolean;
  missed_blinds: boolean;
  checks: number;
  declared: boolean;
  on_sale: ("rebuy" | "add-on")[];
}

export interface Deck {
  colour: string;
  cards: number;
  faulty?: boolean;
}

export interface DeckCare {
  decks: { in_play?: Deck; in_shuffler?: Deck; secured?: Deck[] };
  faces: string[];
  needs_reason: boolean;
  reasons: Record<string, { words: string; clause: string; needs_floor: boolean }>;
  check_clause: string;
  count_clause: string;
  two_decks: boolean;
  old_counted: boolean;
  checked_at_close: boolean;
}

export interface NextHand {
  button: number | null;
  seats: number[];
  blocked_by: string | null;
  prompts: Remark[];
  straddles: number[];
  usual_straddles: number;
  button_may_cut: boolean;
}

interface Mishap {
  kind: string;
  players?: number[];
}

export interface Summary {
  id: string;
  name: string;
  practice: boolean;
  stakes: string;
  hand: string;
  call: { reason: string; by: string; at_ms: number; hand: number; clause: string; mishap: Mishap | null } | null;
}

export interface Jackpot {
  pool: string;
  name: string;
  prompts: Remark[];
  needs_count: boolean;
  may_record: boolean;
  recorded: boolean;
  to_table: string[];
}

export interface Closing {
  clause: string;
  least_minutes: number;
  last_hands: number;
  needs_notice: boolean;
  announced: boolean;
  hands: number;
  wait_ms: number;
}

export interface Options {
  checks: boolean;
  chips_removed: "never" | "purchases" | "with-approval";
  freeze_out: boolean;
  start_time: boolean;
  next_charge_ms: number | null;
  late_extension: boolean;
  may_seat: boolean;
  age_to_check: number;
}

export interface Table {
  event: string | null;
  summary: Summary;
  sign: Sign;
  token: string;
  closed: boolean;
  may_deal: boolean;
  may_rule: boolean;
  seats: (Seat | null)[];
  button: number | null;
  board_cards: number;
  hand: Hand | null;
  next_hand: NextHand | null;
  deck: DeckCare;
  charges_pots: boolean;
  waivers: Record<string, Remark>;
  notice: { words: string; clause: string; hands: number; wait_ms: number } | null;
  complaint: Remark | null;
  jackpot: Jackpot | null;
  closing: Closing;
  options: Options;
  shot_clock_ms: number | null;
}

export interface Snapshot {
  table: Table;
  remaining_ms: number | null;
}

/** The sheet that is open, and what has been chosen on it but not yet sent. */
export interface Draft {
  sheet?: string;
  /** The sheet to return to once this one has done its work. */
  back?: string;
  /** The moment of the hand that the sheet was opened on. */
  token?: string;
  seat?: number;
  player?: number;
  players?: number[];
  low?: number[];
  /** An empty face is a card that nobody saw. */
  faces?: string[];
  queried?: string;
  kind?: string;
  choice?: string;
  motions?: number[][];
  colour?: string;
  checked?: boolean;
  counted?: boolean;
  agreed?: boolean;
  name?: string;
  amount?: string;
  uncalled?: string;
  note?: string;
}

export interface Sheet {
  title: string;
  body: (Child | Child[])[];
}

export type Command = { do: string } & Record<string, unknown>;
