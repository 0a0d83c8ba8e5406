// Usage: node real_time.js TABLES SECONDS TRANSPORT SPEED URL
// Five-seat Panic Diner tables. Every seat chooses from its view twice a second. Latency runs from
// when an action was due until each other seat has its step.
const { anyOf, cpuMs, openGame, report } = require('./connection');
const { keepPace, spread } = require('./pace');
const transports = require('./transports');

const [TABLES, SECONDS, TRANSPORT, SPEED, URL] = process.argv.slice(2);
const GAME = { ruleset: 'panic-diner', players: 5, options: { level: 10 }, clock: { speed: Number(SPEED) } };

const lateness = [];
let shed = 0;

// Serve the order if a token fits it, and otherwise search. After a refusal, try something else.
function choose(view, wasRefused) {
  const me = view.players[view.you];
  if (view.phase === 'briefing') {
    if (wasRefused) return { type: 'appoint', seat: view.you };
    return me.ready ? null : { type: 'ready' };
  }
  const bare = wasRefused ? null : me.card?.plates.filter(({ token }) => !token);
  const fits = (token) => bare?.some(({ dish, colour }) => dish === token.dish && (colour ?? token.colour) === token.colour);
  if (bare?.length === 0) return { type: 'complete_order' };
  if (me.holding) return fits(me.holding) ? { type: 'place', seat: view.you } : { type: 'drop' };
  const token = anyOf(view.table);
  if (!token) return null;
  return { type: fits(token) || Math.random() < 0.25 ? 'grab' : 'flip', token: token.id };
}

function sit(seat, table) {
  function onStep(step) {
    if (step.seat === null) lateness.push(Date.now() - Date.parse(step.at));
    else if (step.seat !== seat.seat) table.heard.push([step.version, performance.now()]);
  }
  const link = transports[TRANSPORT](seat, { onStep });
  let wasRefused = false;
  async function turn(due, counts) {
    const game = link.game();
    const action = game && choose(game.view, wasRefused);
    if (!action) return undefined;
    const { status, version } = await link.act({ action });
    if (status === 503 && counts) shed += 1;
    if (version && counts) table.due.set(version, due);
    wasRefused = !version;
    return !wasRefused;
  }
  return { link, turn };
}

async function main() {
  const tables = Array.from({ length: Number(TABLES) }, () => ({ due: new Map(), heard: [] }));
  const seats = [];
  for (const table of tables) seats.push(...(await openGame([URL], GAME)).map((seat) => sit(seat, table)));
  const usage = async () => ({
    bytesPerSeat: seats.reduce((sum, { link }) => sum + link.bytes(), 0) / GAME.players,
    cpuMs: await cpuMs([URL]),
  });
  const figures = await keepPace(seats.map(({ turn }) => turn), Number(SECONDS), usage);
  const delivery = tables.flatMap(({ due, heard }) =>
    heard.filter(([version]) => due.has(version)).map(([version, at]) => at - due.get(version)),
  );
  report({ ...figures, shed, ...spread('delivery', delivery), ...spread('timer', lateness) });
}

main();
