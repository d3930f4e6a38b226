// What the socket sends: the browser's copy of room/online/view.py and engine/view.py, as far as it is used.

export type Move = "fold" | "check" | "call" | "raise" | "bring-in" | "discard" | "run";

export interface Options {
  can: Move[];
  call: number;
  min_to: number | null;
  max_to: number | null;
}

export interface Holding {
  name: string;
  cards: string[];
  half: string;
  board: number;
}

export interface Player {
  stack: number;
  bet: number;
  status: "live" | "all-in" | "folded" | "mucked" | "dead";
  cards: { at: number; face: string | null; up: boolean }[];
  holdings: Holding[];
  last_move: string | null;
  won: number;
}

/** Fields at their defaults are left out, as in `Sign`. */
export interface Award {
  pot: number;
  player: number;
  amount: number;
  board?: number;
  half?: string;
}

export interface Cards {
  viewer: number | null;
  players: Player[];
  street: string;
  boards: (string | null)[][];
  pot: number;
  pots: { amount: number; players: number[] }[];
  turn: number | null;
  options: Options | null;
  awards: Award[];
  commission: number;
  over: boolean;
}

export interface Remark {
  text: string;
  clause?: string;
}

export interface Hand {
  number: number;
  token: string;
  cards: Cards;
  remarks: Remark[];
  results: Remark[];
  on_bank: number;
}

export interface Seat {
  name: string;
  stack: number;
  computer: boolean;
  away: boolean;
  needs_chips: boolean;
  straddles: boolean;
  top_up: number;
  leaving: boolean;
  in_hand: number | null;
  waits: { price: string; posts: boolean; clause: string } | null;
  bank_seconds: number;
  role: "host" | "co-host" | null;
  muted: boolean;
}

export interface Game {
  title: string;
  stakes: string;
  rulebook: string;
  reminder: string;
  hole_cards: number;
  board_cards: number;
  next: string | null;
  hands_left: number;
}

export interface You {
  must_ask: boolean;
  declined: boolean;
  inherits: boolean;
  may_chat: boolean;
  owns_table: boolean;
  devices: number;
  shows: boolean;
  straddle_offer: number;
  straddles_once: boolean;
}

export interface Request {
  number: number;
  kind: "seat" | "chips" | "device";
  name: string;
  amount: number;
  yours: boolean;
  for_your_seat: boolean;
}

export interface Proposal {
  number: number;
  words: string;
  hands_left: number | null;
  from_ms: number;
  clause: string;
  yet_to_agree: string[];
  you_agree: boolean;
}

export interface Note extends Remark {
  number: number;
}

export interface Result {
  name: string;
  bought: number;
  chips: number;
  net: number;
}

export interface ChatLine {
  number: number;
  name: string;
  text: string;
  yours: boolean;
}

export interface Sign {
  decimals?: number;
  chip?: number;
  straddles?: number[];
  shot_clock?: number;
  extension?: number;
  commission?: { per_hand?: number; per_hour?: number; extra_time?: number };
}

export interface Table {
  id: string;
  name: string;
  sign: Sign;
  seats: (Seat | null)[];
  button: number | null;
  your_seat: number | null;
  you_host: boolean;
  buy_in: { least: number; usual: number; most: number };
  turn_seconds: number;
  hand: Hand | null;
  notice: string | null;
  hands: number;
  closing: { at_ms?: number; after_hand?: number } | null;
  closed: boolean;
  hold: string;
  special: string;
  game: Game;
  you: You;
  approval: boolean;
  paused: boolean;
  requests: Request[];
  proposal: Proposal | null;
  last_hand: number | null;
  notes: Note[];
  standings: Result[];
  summary: Result[];
}

export interface Tournament {
  id: string;
  name: string;
  level: number;
  stakes: string;
  left_ms: number | null;
  on_break: boolean;
  ticking: boolean;
  playing: boolean;
  players: number;
  you: {
    table: string | null;
    place: number | null;
    prize: string;
    barred: boolean;
    offers: { what: "rebuy" | "add-on"; chips: number; price: string }[];
    must_rebuy: boolean;
  } | null;
}

export interface Snapshot {
  table: Table;
  remaining_ms: number | null;
  tournament: Tournament | null;
  spectators: number;
  /** Null if it has not changed. */
  chat: ChatLine[] | null;
}

/** A move chosen before the viewer's turn. It stands only while the hand and the street do, and a call its price. */
export interface Advance {
  move: "fold" | "call";
  hand: number;
  street: string;
  price: number;
}

/** What the viewer has chosen but not yet sent. It lasts as long as the decision named by `token`. */
export interface Draft {
  token: string;
  amount: string | null;
  discards: Set<number>;
  /** The award whose cards are picked out, by its index. */
  award: number | null;
  /** Whether the viewer has been told that there is no need to fold. */
  warned: boolean;
  sent: boolean;
}

export type Command = { do: string } & Record<string, unknown>;

/** Everything that the table is drawn from. */
export interface Scene {
  table: Table;
  tournament: Tournament | null;
  draft: Draft;
  secondsLeft: number | null;
  advance: Advance | null;
  /** The empty seat that a newcomer has picked. */
  chosenSeat: number | null;
  spectators: number;
}
