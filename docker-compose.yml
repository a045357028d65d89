# Copy .env.example to .env and fill it in, then: docker compose up --build --detach --scale worker=3
name: ceteris

x-ceteris: &ceteris
  build: .
  init: true
  restart: unless-stopped
  # Provider keys. They reach the containers' environment, and never the image.
  env_file: .env
  environment:
    CETERIS_HOME: /data
    CETERIS_TOKEN: ${CETERIS_TOKEN:?set it in .env, such as to the output of openssl rand -hex 24}
    DATABASE_URL: postgresql://ceteris:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/ceteris
    REDIS_URL: redis://redis:6379
  volumes:
    - files:/data
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
  # A stopping process waits for its paid calls, and a call to a local server may take ten minutes.
  stop_grace_period: 11m

services:
  web:
    <<: *ceteris
    command: [serve, --host, 0.0.0.0, --port, "3000"]
    ports:
      - ${CETERIS_PUBLISH:-127.0.0.1:3000}:3000
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:3000/api/health').then((reply) => process.exit(reply.ok ? 0 : 1))"]
      interval: 15s
      timeout: 10s
      start_period: 60s

  worker:
    <<: *ceteris
    command: [worker]
    healthcheck:
      # A worker has no port. This opens Postgres and Redis from its container, as it does.
      test: [CMD, ceteris, sql, SELECT 1]
      interval: 60s
      timeout: 30s
      start_period: 60s

  postgres:
    image: postgres:15-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: ceteris
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    # Each Ceteris process keeps a pool of ten connections.
    command: [postgres, -c, max_connections=300]
    shm_size: 256mb
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets up a new volume listens only on its socket.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, ceteris]
      interval: 5s
      retries: 12

  redis:
    image: redis:7-bookworm
    restart: unless-stopped
    # It holds nothing that can't be rebuilt from Postgres, so it saves nothing.
    command: [redis-server, --save, "", --maxmemory-policy, noeviction]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
      retries: 12

volumes:
  postgres:
  files:
