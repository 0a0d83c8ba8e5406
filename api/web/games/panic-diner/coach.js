/** @import { Plate, Table, Token, View } from "./types.js" */

import { isFull, serverOf } from "./duties.js";
import { inWords, menuOf } from "./menu.js";

/** @param {Table} table @param {number} you */
export function coach({ view, content }, you) {
  const me = view.players[you];
  if (view.phase !== "day") return beforeTheDay(view, me.ready);
  const menu = menuOf(content);
  const plates = platesToServe(view, you);
  if (me.owes_shout) return "Tap Shout “Goal!” before anything else.";
  if (me.holding) {
    const { holding } = me;
    const wanted = plates.some((plate) => fits(plate, holding));
    return wanted
      ? `Tap the card that wants ${inWords(menu, holding)}.`
      : "If no card wants what you hold, tap Put back.";
  }
  if (me.washing)
    return "On the table, tap a soapy token for each plate colour on your dirty card.";
  if (isFull(view, me) && !view.guest_plates.length) {
    return view.challenge?.id === "valentines_day"
      ? "Your card is full. Tap Compliment on a colleague's, once that is full too."
      : "Your card is full. Tap Order up! to take a star.";
  }
  if (!plates.length) {
    return view.challenge?.id === "happy_hour" && me.card
      ? "Find one more of any dish on your card, in any colour, for the +1 plate."
      : "You have no plate to fill now. Tap a dirty card in the washer, if there is one.";
  }
  const showing = plates.find((plate) => view.table.some((token) => fits(plate, token)));
  if (showing) return `Find this token, and tap it to grab it: ${inWords(menu, showing)}.`;
  const [plate] = plates;
  return view.washer.tokens.some((token) => fits(plate, token))
    ? `${inWords(menu, plate)} is dirty. Tap a card in the washer to start washing.`
    : `${inWords(menu, plate)} is not face up. Flick tokens over, or choose Flip and tap them.`;
}

/** @param {View} view @param {boolean} ready */
function beforeTheDay({ challenge, appointed }, ready) {
  if (challenge?.role && appointed === null) return `Choose who is the ${challenge.role} today.`;
  return ready
    ? "The 90 seconds start as soon as everybody is ready."
    : "Read today's challenge, then tap Ready.";
}

/** @param {View} view @param {number} you */
function platesToServe(view, you) {
  const ordered = view.players.flatMap(({ seat, card }) => {
    const empty = card?.plates.filter(({ token }) => !token) ?? [];
    const open = view.challenge?.id === "tasting_menu" ? empty.slice(0, 1) : empty;
    return open.filter((plate) => serverOf(view, plate, seat) === you);
  });
  return view.guest_plates.length ? view.guest_plates.filter(({ token }) => !token) : ordered;
}

/** @param {Plate} plate @param {Token} token */
const fits = ({ dish, colour }, token) =>
  dish === token.dish && (colour ?? token.colour) === token.colour;
