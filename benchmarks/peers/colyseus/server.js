// Environment: PORT. A five-seat room of 48 tokens to flip, grab and drop, on Colyseus's defaults.
const http = require('node:http');
const { Room, Server } = require('@colyseus/core');
const { schema } = require('@colyseus/schema');
const { WebSocketTransport } = require('@colyseus/ws-transport');

const SEATS = 5;
const TOKENS = 48;
const ON_TABLE = -1;

const Token = schema({ dish: 'string', colour: 'string', x: 'uint16', y: 'uint16', holder: 'int8' });
const Waiter = schema({ holding: 'int8', actions: 'uint32' });
const Diner = schema({ tokens: [Token], waiters: [Waiter] });

const make = (Type, fields) => Object.assign(new Type(), fields);
const anywhere = () => Math.floor(Math.random() * 1000);

class DinerRoom extends Room {
  maxClients = SEATS;
  undersides = [];

  onCreate() {
    this.state = new Diner();
    for (let id = 0; id < TOKENS; id++) {
      const face = { dish: `dish${id % 12}`, colour: `colour${id % 4}` };
      this.state.tokens.push(make(Token, { ...face, x: anywhere(), y: anywhere(), holder: ON_TABLE }));
      this.undersides.push(`dish${(id + 5) % 12}`);
    }
    this.onMessage('act', ({ userData: seat }, action) => this.act(seat, action));
  }

  onJoin(client) {
    client.userData = this.state.waiters.push(make(Waiter, { holding: ON_TABLE, actions: 0 })) - 1;
  }

  act(seat, { type, token: id }) {
    const waiter = this.state.waiters[seat];
    const token = this.state.tokens[type === 'drop' ? waiter.holding : id];
    waiter.actions += 1;
    if (type === 'drop' && token) {
      token.holder = waiter.holding = ON_TABLE;
    } else if (type === 'flip' && token?.holder === ON_TABLE) {
      [token.dish, this.undersides[id]] = [this.undersides[id], token.dish];
    } else if (type === 'grab' && token?.holder === ON_TABLE && waiter.holding === ON_TABLE) {
      [token.holder, waiter.holding] = [seat, id];
    }
  }
}

// Colyseus answers its own paths. Any other gives the CPU time, as Short Order's /metrics does.
const server = http.createServer((_, response) => {
  const { user, system } = process.cpuUsage();
  response.end(`process_cpu_seconds_total ${(user + system) / 1e6}\n`);
});
const colyseus = new Server({ transport: new WebSocketTransport({ server }), greet: false });
colyseus.define('diner', DinerRoom);
colyseus.listen(Number(process.env.PORT), '127.0.0.1');
