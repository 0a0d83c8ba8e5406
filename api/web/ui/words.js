const LIST = new Intl.ListFormat("en-GB");

/** "Mary, Nick and George" @param {readonly string[]} items */
export const listed = (items) => LIST.format(items);

/** "1 card", "3 cards" @param {number} count @param {string} one */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** "pick_customer" as "Pick customer" @param {string} name */
export const spelledOut = (name) =>
  name.charAt(0).toUpperCase() + name.slice(1).replace(/[_-]/g, " ");
