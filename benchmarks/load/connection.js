// Bare keep-alive sockets, since a full HTTP client would cost more than the server under test.
const { randomUUID } = require('node:crypto');
const net = require('node:net');

const IDLE_MS = 4000; // servers commonly drop a keep-alive socket after 5 s
const READ_BUFFER = Buffer.alloc(64 * 1024);

// One HTTP/1.1 connection carrying one request at a time. Bytes are held as latin1 text.
class Connection {
  socket = null;
  pending = null;
  buffer = '';
  usedAt = 0;
  bytes = 0;

  constructor(url) {
    this.server = new URL(url);
  }

  // Resolves to { status, text }. With onText, the body of a 200 goes there as it arrives.
  send(path, { token, body, prefer, onText } = {}) {
    if (!this.socket || performance.now() - this.usedAt > IDLE_MS) this.open();
    const json = body ? JSON.stringify(body) : '';
    let head = `${body ? 'POST' : 'GET'} ${path} HTTP/1.1\r\nHost: ${this.server.host}\r\n`;
    if (token) head += `Authorization: Bearer ${token}\r\n`;
    if (prefer) head += `Prefer: ${prefer}\r\n`;
    if (body) {
      head += `Content-Type: application/json\r\nContent-Length: ${json.length}\r\n`;
      head += `Idempotency-Key: ${randomUUID()}\r\n`;
    }
    return new Promise((resolve, reject) => {
      this.pending = { resolve, reject, onText, status: 0, length: null, text: '' };
      this.socket.write(`${head}\r\n${json}`, 'latin1');
    });
  }

  async call(path, options) {
    const { status, text } = await this.send(path, options);
    if (status !== 200 && status !== 201) throw new Error(`${path}: ${status} ${text}`);
    return text;
  }

  open() {
    this.close();
    const host = this.server.hostname.replace(/^\[|\]$/g, '');
    const callback = (size) => this.receive(READ_BUFFER.latin1Slice(0, size));
    const onread = { buffer: READ_BUFFER, callback };
    const socket = net.connect({ host, port: this.server.port || 80, noDelay: true, onread });
    const lost = (error) => {
      if (this.socket !== socket) return;
      this.socket = null;
      this.pending?.reject(error);
    };
    socket.on('error', lost).on('close', () => lost(new Error('the server closed the connection')));
    this.socket = socket;
    this.buffer = '';
  }

  close() {
    this.socket?.destroy();
    this.socket = null;
  }

  receive(text) {
    const reply = this.pending;
    if (!reply) return;
    this.bytes += text.length;
    this.buffer += text;
    if (!reply.status) {
      const end = this.buffer.indexOf('\r\n\r\n');
      if (end < 0) return;
      const head = this.buffer.slice(0, end);
      reply.status = Number(head.slice(9, 12));
      const chunked = /^transfer-encoding: *chunked/im.test(head);
      if (!chunked) reply.length = Number(/^content-length: *(\d+)/im.exec(head)?.[1] ?? 0);
      this.buffer = this.buffer.slice(end + 4);
    }
    if (reply.length !== null) {
      if (this.buffer.length >= reply.length) this.finish(this.buffer);
      return;
    }
    for (let start; (start = this.buffer.indexOf('\r\n') + 2) > 1; ) {
      const size = parseInt(this.buffer.slice(0, start), 16);
      if (this.buffer.length < start + size + 2) return;
      if (size === 0) return this.finish(reply.text);
      const chunk = this.buffer.slice(start, start + size);
      this.buffer = this.buffer.slice(start + size + 2);
      if (reply.onText && reply.status === 200) reply.onText(chunk);
      else reply.text += chunk;
    }
  }

  finish(text) {
    const { resolve, status } = this.pending;
    this.pending = null;
    this.buffer = '';
    this.usedAt = performance.now();
    resolve({ status, text });
  }
}

// Opens a game and fills the seats that bots leave. Each seat talks to the next of `urls`.
// With playerTokens, those players take the seats.
async function openGame(urls, body, playerTokens = []) {
  const connections = Array.from({ length: body.players - (body.bots?.length ?? 0) }, (_, i) => new Connection(urls[i % urls.length]));
  const { id, invite_code } = JSON.parse(await connections[0].call('/v1/games', { body }));
  const path = `/v1/games/${id}`;
  const seats = [];
  for (const connection of connections) {
    const player = playerTokens[seats.length];
    const joined = await connection.call(`${path}/seats`, { token: player, body: { name: `p${seats.length}`, invite_code } });
    const { seat, token } = JSON.parse(joined);
    seats[seat] = { seat, token: token ?? player, path, connection };
  }
  return seats;
}

async function newPlayerToken(url) {
  const connection = new Connection(url);
  const { token } = JSON.parse(await connection.call('/v1/players', { body: { name: 'Mary' } }));
  connection.close();
  return token;
}

// Gives each frame of a seat's stream to onFrame. Resolves when the stream ends.
async function follow({ path, token, connection }, onFrame, query = '', stream = new Connection(connection.server)) {
  let rest = '';
  function onText(text) {
    const frames = (rest + text).split('\n\n');
    rest = frames.pop();
    frames.forEach(onFrame);
  }
  await stream.call(`${path}/stream${query}`, { token, onText });
  stream.close();
}

const dataOf = (frame) => JSON.parse(frame.slice(frame.indexOf('\ndata: ') + 7));

const anyOf = (items) => items[Math.floor(Math.random() * items.length)];

function percentile(values, share) {
  return Number(values.toSorted((a, b) => a - b)[Math.floor(values.length * share)].toFixed(3));
}

// The servers' CPU time so far, from the standard series in /metrics.
async function cpuMs(urls) {
  let total = 0;
  for (const url of urls) {
    const connection = new Connection(url);
    total += Number(/^process_cpu_seconds_total (\S+)/m.exec(await connection.call('/metrics'))[1]);
    connection.close();
  }
  return total * 1000;
}

function report(figures) {
  process.stdout.write(`${JSON.stringify(figures)}\n`, () => process.exit(0));
}

module.exports = {
  Connection,
  anyOf,
  cpuMs,
  dataOf,
  follow,
  newPlayerToken,
  openGame,
  percentile,
  report,
};
