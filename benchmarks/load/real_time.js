// Usage: node real_time.js GAMES SECONDS URL
// Five-seat Panic Diner games in which every seat follows a stream and acts twice a second.
const { setTimeout: sleep } = require('node:timers/promises');
const { anyOf, cpuMs, dataOf, follow, openGame, percentile, report } = require('./connection');

const [GAMES, SECONDS] = process.argv.slice(2, 4).map(Number);
const URLS = process.argv.slice(4);
const BETWEEN_ACTIONS_MS = 500;
const WARMUP_MS = 3000;
// Ten-second days, so that timers fire during the run. Seats act by the wall clock.
const GAME = { ruleset: 'panic-diner', players: 5, clock: { speed: 9 } };

const delivery = [];
const lateness = [];
let accepted = 0;
let refused = 0;

function hear(seat, seats, frame) {
  if (frame.startsWith('event: snapshot')) seat.snapshot = frame;
  if (!frame.startsWith('event: step')) return;
  const step = dataOf(frame);
  if (step.seat === null) {
    if (seat.seat === 0) lateness.push(Date.now() - Date.parse(step.at));
  } else if (step.seat !== seat.seat) {
    seats.heard.push([step.version, performance.now()]);
  }
}

async function keepActing(seat, seats, until) {
  for (let next = performance.now() + Math.random() * BETWEEN_ACTIONS_MS; next < until; next += BETWEEN_ACTIONS_MS) {
    await sleep(Math.max(0, next - performance.now()));
    const legal = seat.snapshot ? dataOf(seat.snapshot).legal_actions : [];
    const action = legal.find(({ type }) => type === 'ready') ?? anyOf(legal);
    if (!action) continue;
    const sentAt = performance.now();
    const { status, text } = await seat.connection.send(`${seat.path}/actions`, { token: seat.token, body: { action } });
    if (status === 200) {
      accepted += 1;
      seats.sent.set(Number(/"version":(\d+)/.exec(text)[1]), sentAt);
    } else if (status === 409) {
      refused += 1; // a colleague got there first
    } else {
      throw new Error(`${status} ${text}`);
    }
  }
}

async function play(players, until) {
  const seats = { sent: new Map(), heard: [] };
  for (const seat of players) follow(seat, (frame) => hear(seat, seats, frame));
  await Promise.all(players.map((seat) => keepActing(seat, seats, until)));
  await sleep(1000);
  for (const [version, at] of seats.heard) {
    if (at > until - SECONDS * 1000 + WARMUP_MS) delivery.push(at - seats.sent.get(version));
  }
}

async function main() {
  const games = await Promise.all(Array.from({ length: GAMES }, () => openGame(URLS, GAME)));
  const cpuBefore = await cpuMs(URLS);
  const ownBefore = process.cpuUsage();
  const until = performance.now() + SECONDS * 1000;
  await Promise.all(games.map((seats) => play(seats, until)));
  const own = process.cpuUsage(ownBefore);
  report({
    actions_per_s: (accepted + refused) / SECONDS,
    refused_share: refused / (accepted + refused),
    to_other_streams_p50_ms: percentile(delivery, 0.5),
    to_other_streams_p99_ms: percentile(delivery, 0.99),
    timers: lateness.length,
    timer_to_stream_p50_ms: percentile(lateness, 0.5),
    timer_to_stream_p99_ms: percentile(lateness, 0.99),
    server_cpu_share: ((await cpuMs(URLS)) - cpuBefore) / 1000 / SECONDS,
    load_cpu_share: (own.user + own.system) / 1e6 / SECONDS,
  });
}

main();
