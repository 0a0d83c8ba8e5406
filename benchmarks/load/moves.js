// Usage: node moves.js MATCHES SECONDS TRANSPORT ROUTING URL...
// The peer's closed-loop load, on Short Order: four-seat Souvlaki Wars games, in which a seat sends a
// random legal action, chosen from its view, as soon as it sees its turn.
// Latency is action sent to answer received.
const { setTimeout: sleep } = require('node:timers/promises');
const { anyOf, cpuMs, newPlayerToken, openGame, percentile, report } = require('./connection');
const { legalMoves } = require('./souvlaki_wars');
const transports = require('./transports');

const [MATCHES, SECONDS] = process.argv.slice(2, 4).map(Number);
const [TRANSPORT, ROUTING, ...URLS] = process.argv.slice(4);
const WARMUP_SECONDS = 3;
const PLAYERS = 4;
// About 190 random moves, as the peer's game has 204.
const ROUNDS = 5;

let latencies = [];
let movesInAll = 0;

async function move(link, body) {
  const sentAt = performance.now();
  if ((await link.act(body)).status !== 200) throw new Error('a legal move was refused');
  latencies.push(performance.now() - sentAt);
  movesInAll += 1;
}

async function play(seat) {
  let moving = Promise.resolve();
  function onChange() {
    if (!link.isAwaited()) return;
    const { view, version } = link.game();
    const body = { action: anyOf(legalMoves(view)), expected_version: version };
    moving = moving.then(() => move(link, body)); // the frame may overtake the previous answer
  }
  const link = transports[TRANSPORT](seat, { onChange });
  await link.ended;
  await moving;
  seat.connection.close();
  if (link.game().status !== 'finished') throw new Error('the stream ended before the game did');
}

const playerTokens = Array.from({ length: MATCHES }, () => []);

function open(match, max_rounds = ROUNDS) {
  const game = { ruleset: 'souvlaki-wars', players: PLAYERS, options: { events: false, max_rounds } };
  return openGame(ROUTING === 'by-game' ? [URLS[match % URLS.length]] : URLS, game, playerTokens[match]);
}

async function createPlayers() {
  for (const tokens of playerTokens) {
    while (tokens.length < PLAYERS) tokens.push(await newPlayerToken(URLS[0]));
  }
}

async function keepPlaying(first, match) {
  for (let seats = first; ; seats = await open(match)) await Promise.all(seats.map(play));
}

async function main() {
  if (ROUTING === 'as-players') await createPlayers();
  // The first games differ in length. If all ended together, a run would time every replacement or none.
  const firstGames = Array.from({ length: MATCHES }, (_, match) => open(match, ROUNDS - (match % ROUNDS)));
  (await Promise.all(firstGames)).forEach(keepPlaying);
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
