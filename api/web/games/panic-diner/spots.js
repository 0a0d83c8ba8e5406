// Every token has its own spot on the table, which stays while the token is away.

/** @import { Token, View } from "./types.js" */

/** @type {Record<string, [number, number] | undefined>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The server's grid is odd, with the hourglass in its middle square. @param {number} tokens */
export const squaresAcross = (tokens) => (Math.floor(Math.sqrt(tokens)) + 1) | 1;

/**
 * The square of the tablecloth that a token lies in. Filling it makes a bigger target than the
 * server's loose spot would. `x` and `y` run to 1000.
 * @param {Token} token @param {number} across
 */
export function squareOf({ x, y }, across) {
  /** @param {number} length */
  const line = (length) => Math.floor((length * across) / 1000) + 1;
  return { gridColumn: String(line(x)), gridRow: String(line(y)) };
}

/** All the tokens, in the reading order of their spots, which their ids follow. @param {View} view */
export function everyToken({ table, players, guest_plates, washer }) {
  const cards = players.flatMap(({ card }) => card ?? []);
  const dirty = [...washer.cards, ...players.flatMap(({ washing }) => washing ?? [])];
  const tokens = [
    ...table,
    ...washer.tokens,
    ...players.map(({ holding }) => holding),
    ...[...cards.flatMap(({ plates }) => plates), ...guest_plates].map(({ token }) => token),
    ...[...cards, ...dirty].map(({ extra }) => extra),
    ...dirty.flatMap(({ scrubbed }) => scrubbed),
  ];
  return tokens
    .filter((token) => token !== null)
    .sort((one, other) => one.id.length - other.id.length || (one.id < other.id ? -1 : 1));
}

/**
 * The next spot in the same row or column.
 * @param {Token[]} tokens @param {Token} from @param {[number, number]} arrow @param {number} size
 */
export function spotBeside(tokens, from, [right, down], size) {
  /** @param {Token} token */
  const ahead = ({ x, y }) => (x - from.x) * right + (y - from.y) * down;
  /** @param {Token} token */
  const aside = ({ x, y }) => Math.abs((x - from.x) * down + (y - from.y) * right);
  const inLine = tokens.filter((token) => ahead(token) > 0 && aside(token) < size / 2);
  return inLine.sort((one, other) => ahead(one) - ahead(other))[0] ?? from;
}
