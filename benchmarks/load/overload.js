// Usage: node overload.js TABLES SECONDS URL
// Five-seat Panic Diner tables, each seat on a stream. It finds how many actions a second the server
// answers, then sends three times as many without waiting for answers, and then a third as many.
const { setTimeout: sleep } = require('node:timers/promises');
const { Connection, anyOf, dataOf, follow, openGame, percentile, report } = require('./connection');

const [TABLES, SECONDS] = process.argv.slice(2, 4).map(Number);
const URL = process.argv[4];
const GAME = { ruleset: 'panic-diner', players: 5, clock: { speed: 2 } };
const CONCURRENCY = 60;
const NORMAL_MS = 100;

const seats = [];
const idle = [];

function anyMove() {
  for (;;) {
    const seat = anyOf(seats);
    seat.legal ??= dataOf(seat.snapshot).legal_actions;
    const action = seat.legal.find(({ type }) => type === 'ready') ?? anyOf(seat.legal);
    if (action) return { seat, action };
  }
}

// Latency runs from when the action was due, so a late load cannot flatter the server.
async function act(dueAt = performance.now()) {
  const { seat, action } = anyMove();
  const connection = idle.pop() ?? new Connection(URL);
  const { status, text } = await connection.send(`${seat.path}/actions`, { token: seat.token, body: { action } });
  idle.push(connection);
  const shed = status === 503 && text.includes('"overloaded"');
  if (!shed && status !== 200 && status !== 409) throw new Error(`${status} ${text}`);
  return { status, shed, dueAt, ms: performance.now() - dueAt };
}

async function answeredPerSecond(seconds) {
  const until = performance.now() + seconds * 1000;
  let answered = 0;
  async function keepActing() {
    while (performance.now() < until) if (!(await act()).shed) answered += 1;
  }
  await Promise.all(Array.from({ length: CONCURRENCY }, keepActing));
  return answered / seconds;
}

async function offer(perSecond, seconds) {
  const began = performance.now();
  const answers = [];
  while (answers.length < perSecond * seconds) {
    const dueAt = began + (answers.length * 1000) / perSecond;
    if (dueAt > performance.now()) await sleep(1);
    else answers.push(act(dueAt));
  }
  return answers;
}

async function checkHealth(connect, seconds) {
  const waits = [];
  for (const until = performance.now() + seconds * 1000; performance.now() < until; await sleep(50)) {
    const sentAt = performance.now();
    await connect().call('/healthz');
    waits.push(performance.now() - sentAt);
  }
  return waits;
}

async function main() {
  for (let table = 0; table < TABLES; table++) seats.push(...(await openGame([URL], GAME)));
  for (const seat of seats) {
    idle.push(seat.connection);
    follow(seat, (frame) => {
      if (frame.startsWith('event: snapshot')) Object.assign(seat, { snapshot: frame, legal: null });
    });
  }
  while (!seats.every((seat) => seat.snapshot)) await sleep(100);
  await answeredPerSecond(3); // until every table is in service
  const capacity = await answeredPerSecond(3);
  await sleep(1000);

  const kept = new Connection(URL);
  const health = Promise.all([checkHealth(() => new Connection(URL), SECONDS), checkHealth(() => kept, SECONDS)]);
  const ownBefore = process.cpuUsage();
  const offered = await offer(3 * capacity, SECONDS);
  const own = process.cpuUsage(ownBefore);
  const endedAt = performance.now();
  const after = await Promise.all(await offer(capacity / 3, 4));
  const during = await Promise.all(offered);
  const accepted = during.filter(({ status }) => status === 200).map(({ ms }) => ms);
  const abnormal = after.filter(({ shed, ms }) => shed || ms > NORMAL_MS);
  const [onNew, onKept] = await health;
  report({
    capacity_per_s: capacity,
    answered_per_s: during.filter(({ shed }) => !shed).length / SECONDS,
    accepted_per_s: accepted.length / SECONDS,
    accepted_p50_ms: percentile(accepted, 0.5),
    accepted_p99_ms: percentile(accepted, 0.99),
    normal_after_s: Math.max(0, ...abnormal.map(({ dueAt }) => dueAt - endedAt)) / 1000,
    healthz_new_slowest_ms: Math.max(...onNew),
    healthz_kept_slowest_ms: Math.max(...onKept),
    load_cpu_share: (own.user + own.system) / 1e6 / SECONDS,
  });
}

main();
