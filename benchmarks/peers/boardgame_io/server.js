// Environment: STORAGE (memory | postgres), DATABASE_URL, PORT.
const { Server, Origins } = require('boardgame.io/server');
const game = require('./game');

const { STORAGE = 'memory', DATABASE_URL, PORT = 8000 } = process.env;

const stores = {
  memory: () => undefined,
  postgres: () => {
    const { PostgresStore } = require('bgio-postgres');
    return new PostgresStore(DATABASE_URL, { logging: false });
  },
};

const server = Server({ games: [game], db: stores[STORAGE](), origins: [Origins.LOCALHOST] });

// Lets the load read this process's cost over exactly the timed window.
server.router.get('/usage', (ctx) => {
  const { user, system } = process.cpuUsage();
  ctx.body = { cpu_ms: (user + system) / 1000, rss_mb: process.memoryUsage.rss() / 2 ** 20 };
});

// The inner object reaches listen() as is, which keeps the server on loopback.
server.run({ port: { host: '127.0.0.1', port: Number(PORT) } });
