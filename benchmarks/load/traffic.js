// Usage: node traffic.js RULESET SEATS SECONDS TRANSPORT LEGAL_ACTIONS URL
// The bytes that a seat receives for each action at its table: frames, answers and their headers.
// Each seat makes a random legal move twice a second, chosen through a connection that is not counted.
const { Connection, anyOf, openGame, report } = require('./connection');
const { keepPace } = require('./pace');
const transports = require('./transports');

const [RULESET, SEATS, SECONDS, TRANSPORT, LEGAL_ACTIONS, URL] = process.argv.slice(2);
const TABLES = 3;

function sit(seat) {
  const link = transports[TRANSPORT](seat, { legalActions: LEGAL_ACTIONS === 'True' });
  const aside = new Connection(URL);
  async function turn() {
    const { legal_actions } = JSON.parse(await aside.call(seat.path, { token: seat.token }));
    // A kind first, or the kinds with many targets would crowd out the rest.
    const kind = anyOf([...new Set(legal_actions.map(({ type }) => type))]);
    const action = anyOf(legal_actions.filter(({ type }) => type === kind));
    return action && (await link.act({ action })).status === 200;
  }
  return { link, turn };
}

async function main() {
  const seats = [];
  for (let table = 0; table < TABLES; table++) {
    seats.push(...(await openGame([URL], { ruleset: RULESET, players: Number(SEATS) })).map(sit));
  }
  const usage = () => ({ bytesPerSeat: seats.reduce((sum, { link }) => sum + link.bytes(), 0) / SEATS });
  const { bytes_per_action_per_seat } = await keepPace(seats.map(({ turn }) => turn), Number(SECONDS), usage);
  report({ bytes: bytes_per_action_per_seat });
}

main();
