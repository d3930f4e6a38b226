// What the table's forms ask of the room.

import { parseChips } from "../amounts.js";
import { answersOf } from "../fetching.js";
import { prefer } from "../preferences.js";
import { raiseAmount } from "./moves.js";

/** @import { Refusal } from "../socket.js" */
/** @import { Command, Scene } from "./view.d.ts" */

/**
 * @param {Scene} scene
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 * @returns {Command | null} null if its amount cannot be read
 */
export function commandOf({ table, draft, chosenSeat }, form, submitter) {
  const [kind, typed] = [form.dataset.form, new FormData(form)];
  if (kind === "say") return { do: "say", text: typed.get("text") };
  const amount =
    kind === "raise" ? raiseAmount({ table, draft }) : parseChips(`${typed.get("amount")}`, table.sign.decimals);
  if (amount === null) return null;
  if (kind === "raise") return { do: "play", token: draft.token, move: "raise", amount };
  if (kind === "buy") return { do: "buy", amount };
  if (kind === "adjust") {
    return {
      do: "adjust",
      seat: Number(typed.get("seat")),
      amount: amount * Number(submitter?.getAttribute("value") ?? 1),
    };
  }
  prefer({ name: `${typed.get("name")}` });
  return { do: "sit", name: typed.get("name"), buy_in: amount, seat: chosenSeat };
}

/**
 * The room reads this form itself, since it drew it.
 * @param {string} tableId
 * @param {HTMLFormElement} form
 * @returns {Promise<Refusal | null>}
 */
export async function proposeGame(tableId, form) {
  const body = answersOf(form);
  try {
    return (await (await fetch(`/t/${tableId}/game`, { method: "POST", body })).json()).refusal;
  } catch {
    return { code: "unavailable", message: "The room did not answer. Try again." };
  }
}
