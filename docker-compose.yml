# Two replicas behind nginx, on Redis and PostgreSQL. docs/deployment.md says how to make the .env file.
name: support-supervisor

x-supervisor: &supervisor
  build:
    context: .
    args: [PIP_EXTRA_INDEX_URL]
  env_file: [{path: .env, required: false}]  # any other setting, and a model's key
  environment:
    SUPERVISOR_JWT_SECRET: ${SUPERVISOR_JWT_SECRET:?put 32 random characters or more in .env}
    SUPERVISOR_REDIS_URL: redis://:${REDIS_PASSWORD:?put a password in .env}@redis:6379/0
    SUPERVISOR_DATABASE_URL: postgresql://postgres:${POSTGRES_PASSWORD:?put a password in .env}@postgres:5432/postgres
    FORWARDED_ALLOW_IPS: "*"  # only nginx is published, and it overwrites X-Forwarded-For
  volumes: ["data:/data"]  # for another workspace, add "./my-workspace:/workspace:ro"
  init: true

x-replica: &replica
  <<: *supervisor
  restart: unless-stopped
  stop_grace_period: 90s  # turns and actions finish first
  depends_on:
    redis: {condition: service_healthy}
    seed: {condition: service_completed_successfully}

services:
  nginx:
    image: nginx:1.28-alpine
    restart: unless-stopped
    ports: ["127.0.0.1:8000:8080"]
    volumes: ["./deploy/nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    depends_on:  # `restart`, because nginx looks up their addresses only when it starts
      replica1: {condition: service_healthy, restart: true}
      replica2: {condition: service_healthy, restart: true}
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/readyz"]
      interval: 10s

  replica1: *replica
  replica2: *replica

  seed:
    <<: *supervisor
    command: [supervisor, seed, --if-empty]
    healthcheck: {disable: true}
    depends_on:
      postgres: {condition: service_healthy}

  redis:
    image: redis:7.4-alpine
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction, --requirepass, "${REDIS_PASSWORD:?put a password in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?put a password in .env}
    volumes: ["redis:/data"]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put a password in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, postgres]  # over TCP, which is closed during the first set-up
      interval: 5s
      start_period: 1m

volumes:
  data:
  redis:
  postgres:
