// Usage: node repeat.js SECONDS URL REQUESTS
// Sends each of REQUESTS, a JSON list of { path, token, body }, in a loop on a connection of its own.
const { setTimeout: sleep } = require('node:timers/promises');
const { Connection, cpuMs, report } = require('./connection');

const [SECONDS, URL, REQUESTS] = process.argv.slice(2);
const statuses = {};
let answers = 0;

async function repeat({ path, token, body }) {
  const connection = new Connection(URL);
  for (;;) {
    const { status } = await connection.send(path, { token, body, onText() {} });
    statuses[status] = (statuses[status] ?? 0) + 1;
    answers += 1;
  }
}

async function main() {
  const cpuBefore = await cpuMs([URL]);
  JSON.parse(REQUESTS).forEach(repeat);
  await sleep(SECONDS * 1000);
  const cpu = (await cpuMs([URL])) - cpuBefore;
  report({ ...statuses, answers, server_cpu_ms_per_answer: cpu / answers });
}

main();
