# Postgres is reachable only from the server's container. Set POSTGRES_PASSWORD all the same.
services:
  server:
    build: .
    ports:
      - "${SHORTORDER_PORT:-8000}:8000"
    environment:
      SHORTORDER_DATABASE: postgresql://shortorder@postgres/shortorder
      PGPASSWORD: ${POSTGRES_PASSWORD:-shortorder}
      SHORTORDER_WORKERS: ${SHORTORDER_WORKERS:-1}
      SHORTORDER_API_KEY: ${SHORTORDER_API_KEY:-}
    depends_on:
      postgres:
        condition: service_healthy
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: shortorder
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-shortorder}
    volumes:
      - games:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the image's first-run server does not listen on.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "shortorder"]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  games:
