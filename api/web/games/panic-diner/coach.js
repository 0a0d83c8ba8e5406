/** @import { Menu } from "./menu.js" */
/** @import { Plate, Table, Token, View, Waiter } from "./types.js" */

import { isFull, serverOf } from "./duties.js";
import { inWords, menuOf } from "./menu.js";

const EXTRA = "Serve one more of any dish on your card, in any colour, for the +1 plate.";

/** @type {Record<string, string | undefined>} */
const GRABS = {
  penguins: "tap it twice to lift it",
  food_critic: "tap it. With no eye on it, flip it twice first",
};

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
    if (!plates.length && needsExtra(view, me)) return EXTRA;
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
    return needsExtra(view, me)
      ? EXTRA
      : "You have no plate to fill now. Tap a dirty card in the washer, if there is one.";
  }
  return whereToLook(view, plates, menu);
}

/** The nearest way to any of these plates. @param {View} view @param {Plate[]} plates @param {Menu} menu */
function whereToLook({ table, cat, washer, challenge }, plates, menu) {
  const free = table.filter(({ id }) => !cat?.tokens.includes(id));
  /** The first plate that one of the tokens can fill. @param {Token[]} tokens @param {typeof fits} test */
  function among(tokens, test) {
    const plate = plates.find((plate) => tokens.some((token) => test(plate, token)));
    return plate && inWords(menu, plate);
  }
  const showing = among(free, fits);
  if (showing) return `Find ${showing}, and ${GRABS[challenge?.id ?? ""] ?? "tap it to grab it"}.`;
  const hidden = among(free, mayHide);
  if (hidden) return `${hidden} is not face up. Flick tokens over, or choose Flip and tap them.`;
  const covered = cat && among(table, mayFit);
  if (covered) return `${covered} may be under the cat, which will soon move.`;
  const dirty = washer.cards.length > 0 && among(washer.tokens, mayFit);
  return dirty
    ? `${dirty} is not on the table. Tap a card in the washer to start washing.`
    : "Your colleagues have what you need. Help them to finish, and then wash up.";
}

/** @param {View} view @param {Waiter} waiter */
const needsExtra = ({ challenge }, { card }) =>
  challenge?.id === "happy_hour" && card && !card.extra;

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

/** @type {typeof fits} */
const mayHide = (plate, token) => fits(plate, { ...token, dish: token.underside ?? plate.dish });

/** @type {typeof fits} */
const mayFit = (plate, token) => fits(plate, token) || mayHide(plate, token);
