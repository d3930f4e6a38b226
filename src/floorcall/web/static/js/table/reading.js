// Questions that several parts of the table ask of its view.

/** @import { Cards, Draft, Table } from "./view.d.ts" */

/** @param {Table} table */
export function ownRequest(table) {
  return table.requests.find(({ yours }) => yours) ?? null;
}

/** @param {Table} table */
export function ownSeat(table) {
  return table.seats[table.your_seat ?? -1] ?? null;
}

/** @param {Table} table */
export function seatToAct(table) {
  const turn = table.hand?.cards.turn ?? null;
  return turn === null ? null : (table.seats.find((seat) => seat?.in_hand === turn) ?? null);
}

/**
 * The awards whose cards are picked out: the one that the viewer chose, or else those of each board's main pot. One
 * half at a time, so that a board shows the cards of one hand.
 * @param {Cards} cards
 * @param {Draft} draft
 */
export function featuredAwards({ awards }, draft) {
  const chosen = awards[draft.award ?? -1];
  if (chosen) return [chosen];
  return awards.filter((award) => award.pot === awards[0]?.pot && award.half === awards[0]?.half);
}

/**
 * The hands behind the featured awards. A pot that was won unseen has none.
 * @param {Cards} cards
 * @param {Draft} draft
 */
export function winningHands(cards, draft) {
  return featuredAwards(cards, draft).flatMap((award) => {
    const player = cards.players[award.player];
    if (!player?.cards.every(({ up }) => up)) return [];
    const holding = player.holdings.find(
      ({ board, half }) => board === (award.board ?? 0) && half === (award.half ?? half),
    );
    return holding ? [{ player, ...holding }] : [];
  });
}

/**
 * Whoever asks for a seat under the name of a seated person may be that person, on another device.
 * @param {Table} table
 * @param {string} name
 */
export function namesakeSeat({ seats }, name) {
  const number = seats.findIndex((seat) => seat && !seat.computer && seat.name.toLowerCase() === name.toLowerCase());
  return number < 0 ? null : number;
}
