// Usage: node traffic.js RULESET PEOPLE BOTS SECONDS TRANSPORT LEGAL_ACTIONS URL
// The bytes that a person receives for each action at their table: frames, answers and their headers.
// Each makes a random legal move twice a second, chosen through a connection that is not counted.
const { Connection, anyOf, openGame, report } = require('./connection');
const { keepPace } = require('./pace');
const transports = require('./transports');

const [RULESET, PEOPLE, BOTS, SECONDS, TRANSPORT, LEGAL_ACTIONS, URL] = process.argv.slice(2);
const GAME = { ruleset: RULESET, players: Number(PEOPLE) + Number(BOTS), bots: Array(Number(BOTS)).fill('standard') };
const TABLES = 3;

let actionsHeard = 0;

function onStep({ seat, events }) {
  if (seat !== null && events[0]?.type !== 'seat_rested') actionsHeard += 1;
}

function sit(seat) {
  const link = transports[TRANSPORT](seat, { onStep, legalActions: LEGAL_ACTIONS === 'True' });
  const aside = new Connection(URL);
  async function turn() {
    const { legal_actions } = JSON.parse(await aside.call(seat.path, { token: seat.token }));
    // A kind first, or the kinds with many targets would crowd out the rest.
    const kind = anyOf([...new Set(legal_actions.map(({ type }) => type))]);
    const action = anyOf(legal_actions.filter(({ type }) => type === kind));
    if (action) await link.act({ action });
  }
  return { link, turn };
}

async function main() {
  const seats = [];
  for (let table = 0; table < TABLES; table++) seats.push(...(await openGame([URL], GAME)).filter(Boolean).map(sit));
  const readings = [];
  function usage() {
    readings.push([seats.reduce((sum, { link }) => sum + link.bytes(), 0), actionsHeard]);
    return {};
  }
  await keepPace(seats.map(({ turn }) => turn), Number(SECONDS), usage);
  const [[bytesBefore, heardBefore], [bytes, heard]] = readings;
  report({ bytes: (bytes - bytesBefore) / (heard - heardBefore) });
}

main();
