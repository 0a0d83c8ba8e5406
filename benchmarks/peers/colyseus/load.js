// Usage: node load.js TABLES SECONDS URL
// The load of load/real_time.js, through Colyseus's own client.
const { Client } = require('colyseus.js');
const { cpuMs, report } = require('../../load/connection');
const { keepPace, spread } = require('../../load/pace');

const [TABLES, SECONDS, URL] = process.argv.slice(2);
const SEATS = 5;

const client = new Client(URL);
const delivery = [];

// `due[seat][n]` is when that seat's nth action was due, if it counts.
function sit(room, seat, due) {
  const seen = Array(SEATS).fill(0);
  room.onStateChange(({ waiters }) =>
    waiters.forEach(({ actions }, other) => {
      for (const at of due[other].slice(seen[other], actions)) {
        if (at && other !== seat) delivery.push(performance.now() - at);
      }
      seen[other] = actions;
    }),
  );
  return (dueAt, counts) => {
    const me = room.state.waiters?.[seat];
    if (!me) return undefined;
    const token = Math.floor(Math.random() * room.state.tokens.length);
    const search = Math.random() < 0.25 ? 'grab' : 'flip';
    room.send('act', me.holding < 0 ? { type: search, token } : { type: 'drop' });
    due[seat].push(counts && dueAt);
    return true;
  };
}

async function main() {
  const [turns, wires] = [[], []];
  for (let table = 0; table < Number(TABLES); table++) {
    const due = Array.from({ length: SEATS }, () => []);
    for (let seat = 0, id; seat < SEATS; seat++) {
      const room = await (id ? client.joinById(id) : client.create('diner'));
      id = room.roomId;
      turns.push(sit(room, seat, due));
      wires.push(room.connection.transport.ws._socket);
    }
  }
  const usage = async () => ({
    bytesPerSeat: wires.reduce((sum, wire) => sum + wire.bytesRead, 0) / SEATS,
    cpuMs: await cpuMs([URL]),
  });
  const figures = await keepPace(turns, Number(SECONDS), usage);
  report({ ...figures, ...spread('delivery', delivery) });
}

main();
