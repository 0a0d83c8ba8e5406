// Usage: node moves.js MATCHES SECONDS ROUTING URL...
// The peer's closed-loop load, on Short Order: four-seat Souvlaki Wars games, each seat on a stream
// and posting a random legal action as soon as it sees its turn. Latency is POST sent to 200 received.
const { setTimeout: sleep } = require('node:timers/promises');
const { anyOf, cpuMs, dataOf, follow, newPlayerToken, openGame, percentile, report } = require('./connection');

const [MATCHES, SECONDS] = process.argv.slice(2, 4).map(Number);
const [ROUTING, ...URLS] = process.argv.slice(4);
const WARMUP_SECONDS = 3;
// About 190 random moves, as the peer's game has 204.
const GAME = { ruleset: 'souvlaki-wars', players: 4, options: { events: false, max_rounds: 5 } };

let latencies = [];
let movesInAll = 0;

async function move({ connection, path, token }, game) {
  const body = { action: anyOf(game.legal_actions), expected_version: game.version };
  const sentAt = performance.now();
  await connection.call(`${path}/actions`, { token, body });
  latencies.push(performance.now() - sentAt);
  movesInAll += 1;
}

async function play(seat) {
  let moving = Promise.resolve();
  let snapshot = '';
  await follow(seat, (frame) => {
    if (!frame.startsWith('event: snapshot')) return;
    snapshot = frame;
    // A seat that is only watching has no need to parse the state.
    if (!frame.includes('"legal_actions":[{')) return;
    const game = dataOf(frame);
    moving = moving.then(() => move(seat, game)); // the frame may overtake the previous 200
  });
  await moving;
  seat.connection.close();
  if (dataOf(snapshot).status !== 'finished') throw new Error('the stream ended before the game did');
}

const playerTokens = Array.from({ length: MATCHES }, () => []);
const open = (match) =>
  openGame(ROUTING === 'by-game' ? [URLS[match % URLS.length]] : URLS, GAME, playerTokens[match]);

async function createPlayers() {
  for (const tokens of playerTokens) {
    while (tokens.length < GAME.players) tokens.push(await newPlayerToken(URLS[0]));
  }
}

async function keepPlaying(first, match) {
  for (let seats = first; ; seats = await open(match)) await Promise.all(seats.map(play));
}

async function main() {
  if (ROUTING === 'as-players') await createPlayers();
  (await Promise.all(Array.from({ length: MATCHES }, (_, match) => open(match)))).forEach(keepPlaying);
  await sleep(WARMUP_SECONDS * 1000);

  const cpuBefore = await cpuMs(URLS);
  const ownBefore = process.cpuUsage();
  const startedAt = performance.now();
  latencies = [];
  await sleep(SECONDS * 1000);
  const cpu = (await cpuMs(URLS)) - cpuBefore;
  const seconds = (performance.now() - startedAt) / 1000;
  const own = process.cpuUsage(ownBefore);
  report({
    moves_per_s: latencies.length / seconds,
    p50_ms: percentile(latencies, 0.5),
    p99_ms: percentile(latencies, 0.99),
    server_cpu_ms_per_move: cpu / latencies.length,
    load_cpu_share: (own.user + own.system) / 1e6 / seconds,
    moves_in_all: movesInAll,
  });
}

main();
