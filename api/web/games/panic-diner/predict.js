// Shows a move at once, while it is still on its way. What only the server can know is left to it.

/** @import { Action, Plate, Table, Token, View, Waiter } from "./types.js" */

/** @param {View} before @param {Action} action @param {Table} table */
export function predict(before, action, { you }) {
  if (you === null) return before;
  const view = structuredClone(before);
  const waiter = view.players[you];
  if (view.phase === "day") work(view, waiter, action);
  else if (action.type === "appoint") view.appointed = action.seat;
  else if (action.type === "ready") waiter.ready = true;
  return view;
}

/** @param {View} view @param {Waiter} waiter @param {Action} action */
function work(view, waiter, action) {
  const token = view.table.find(({ id }) => "token" in action && id === action.token);
  const fingered = waiter.finger_on;
  waiter.finger_on = null;
  const touches = action.type === "flip" || action.type === "grab";
  if (touches && view.cat?.tokens.includes(action.token)) return;
  switch (action.type) {
    case "flip":
      // An underside that nobody has seen shows as a bare plate until the answer comes.
      if (token) [token.dish, token.underside] = [token.underside ?? "", token.dish];
      break;
    case "grab":
      if (token) grab(view, waiter, token, fingered);
      break;
    case "drop":
      if (waiter.holding) view.table.push(waiter.holding);
      waiter.holding = null;
      break;
    case "place":
      serve(waiter, view.players[action.seat].card?.plates ?? []);
      break;
    case "place_for_guest":
      serve(waiter, view.guest_plates);
      break;
    case "take_back":
      takeBack(view, waiter, action.token);
      break;
    case "point":
      waiter.pointing_at = action.token;
      break;
    case "compliment":
      waiter.complimenting = action.seat;
      break;
    case "shout":
      waiter.owes_shout = false;
      break;
    default:
      wash(view, waiter, action);
  }
}

/** @param {View} view @param {Waiter} waiter @param {Token} token @param {string | null} fingered */
function grab(view, waiter, token, fingered) {
  const today = view.challenge?.id;
  if (waiter.holding || (today === "food_critic" && token.underside === null)) return;
  if (today === "penguins" && fingered !== token.id) waiter.finger_on = token.id;
  else waiter.holding = pickOut(view.table, token.id);
}

/** @param {Waiter} waiter @param {Plate[]} plates */
function serve(waiter, plates) {
  const held = waiter.holding;
  const plate = plates.find(
    ({ token, dish, colour }) =>
      !token && dish === held?.dish && (colour ?? held.colour) === held.colour,
  );
  if (plate) [plate.token, waiter.holding] = [held, null];
}

/** @param {View} view @param {Waiter} waiter @param {string} id */
function takeBack(view, { card }, id) {
  for (const plate of [...(card?.plates ?? []), ...view.guest_plates]) {
    if (plate.token?.id !== id) continue;
    view.table.push(plate.token);
    plate.token = null;
  }
}

/** @param {View} view @param {Waiter} waiter @param {Action} action */
function wash({ washer, table }, waiter, action) {
  const card = waiter.washing;
  if (!card) {
    if (action.type === "pick_dirty_card") waiter.washing = pickOut(washer.cards, action.card);
  } else if (action.type === "drop_dirty_card") {
    washer.tokens.push(...card.scrubbed);
    washer.cards.push({ ...card, scrubbed: [] });
    waiter.washing = null;
  } else if (action.type === "scrub") {
    const token = washer.tokens.find(({ id }) => id === action.token);
    const plates = card.plates.filter((colour) => colour === token?.colour);
    const covered = card.scrubbed.filter(({ colour }) => colour === token?.colour);
    if (!token || covered.length === plates.length) return;
    pickOut(washer.tokens, token.id);
    card.scrubbed.push(token);
    if (card.scrubbed.length < card.plates.length) return;
    table.push(...card.scrubbed, ...(card.extra ? [card.extra] : []));
    waiter.washing = null;
  }
}

/** @template {{ id: string }} Piece @param {Piece[]} pile @param {string} id */
function pickOut(pile, id) {
  const index = pile.findIndex((piece) => piece.id === id);
  return index < 0 ? null : pile.splice(index, 1)[0];
}
