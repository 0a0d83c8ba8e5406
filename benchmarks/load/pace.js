// The real-time load's clock and figures, for Short Order and Colyseus alike.
const { setTimeout: sleep } = require('node:timers/promises');
const { percentile } = require('./connection');

const BETWEEN_ACTIONS_MS = 500;
const WARMUP_MS = 3000;
const DRAIN_MS = 1000;

// Has every seat take a turn twice a second. A turn is told when it was due and whether it counts,
// and resolves to whether it was accepted, or to undefined if the seat had nothing to do.
// `usage` reads running totals, which are reported for each action.
async function keepPace(turns, seconds, usage) {
  const from = performance.now() + WARMUP_MS;
  const until = from + seconds * 1000;
  const results = [];
  async function play(turn) {
    for (let due = performance.now() + Math.random() * BETWEEN_ACTIONS_MS; due < until; due += BETWEEN_ACTIONS_MS) {
      await sleep(Math.max(0, due - performance.now()));
      const accepted = await turn(due, due >= from);
      if (due >= from && accepted !== undefined) results.push(accepted);
    }
  }
  const playing = Promise.all(turns.map(play));
  await sleep(WARMUP_MS);
  const [before, ownBefore] = [await usage(), process.cpuUsage()];
  await playing;
  await sleep(Math.max(0, until - performance.now()));
  const [after, own] = [await usage(), process.cpuUsage(ownBefore)];
  await sleep(DRAIN_MS);
  const cpuMs = after.cpuMs - before.cpuMs;
  return {
    actions_per_s: results.length / seconds,
    refused_share: results.filter((accepted) => !accepted).length / results.length,
    server_cpu_ms_per_action: cpuMs / results.length,
    bytes_per_action_per_seat: (after.bytesPerSeat - before.bytesPerSeat) / results.filter(Boolean).length,
    server_cpu_share: cpuMs / 1000 / seconds,
    load_cpu_share: (own.user + own.system) / 1e6 / seconds,
  };
}

const spread = (name, ms) =>
  ms.length ? { [`${name}_p50_ms`]: percentile(ms, 0.5), [`${name}_p99_ms`]: percentile(ms, 0.99) } : {};

module.exports = { keepPace, spread };
