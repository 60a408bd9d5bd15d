# The App with Postgres and a model runner. docs/app.md says how to start it.
# With no NVIDIA GPU, add `-f compose.yaml -f compose.cpu.yaml`.
name: docwren

x-serve: &serve
  build: .
  restart: unless-stopped
  # Running jobs get 25 seconds.
  stop_grace_period: 40s
  env_file:
    - path: app.env
      required: false
  environment:
    DATABASE_URL: postgres://docwren:${POSTGRES_PASSWORD:?Make one with openssl rand -hex 32}@postgres/docwren
    DOCWREN_RUNNER_URL: http://runner:8737
    DOCWREN_RUNNER_TOKEN: ${DOCWREN_RUNNER_TOKEN:?Make one with openssl rand -hex 32}
  depends_on:
    postgres:
      condition: service_healthy
  healthcheck:
    test: [CMD, node, -e, "fetch('http://127.0.0.1:3000/healthz').then(({ ok }) => process.exit(ok ? 0 : 1))"]

services:
  web:
    <<: *serve
    command: [serve, --role, web]
    ports: ["127.0.0.1:3000:3000"]
    # Keeps the credentials that the setup page saves.
    volumes: ["web:/var/lib/docwren"]

  worker:
    <<: *serve
    command: [serve, --role, worker, --concurrency, "4"]
    deploy:
      replicas: 2

  runner:
    build:
      context: .
      target: cuda
    command: [runner, --host, 0.0.0.0, --device, cuda]
    restart: unless-stopped
    environment:
      DOCWREN_RUNNER_TOKEN: ${DOCWREN_RUNNER_TOKEN}
    volumes: ["models:/var/lib/docwren/models"]
    deploy:
      resources:
        reservations:
          devices: [{ driver: nvidia, count: 1, capabilities: [gpu] }]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: docwren
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the first start runs a passing server on the socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, docwren]
      interval: 5s

volumes:
  web:
  models:
  postgres:
