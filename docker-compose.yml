# Two replicas behind nginx, on Redis and PostgreSQL. docs/deployment.md says how to make the .env file.
name: support-supervisor

x-supervisor: &supervisor
  build:
    context: .
    args: [PIP_EXTRA_INDEX_URL]
  env_file: [{path: .env, required: false}]  # any other setting, and a model's key
  volumes: ["data:/data"]  # for another workspace, add "./my-workspace:/workspace:ro"
  init: true

x-replica: &replica
  <<: *supervisor
  environment:
    SUPERVISOR_JWT_SECRET: ${SUPERVISOR_JWT_SECRET:?put 32 random characters or more in .env}
    SUPERVISOR_REDIS_URL: redis://:${REDIS_PASSWORD:?put a password in .env}@redis:6379/0
    SUPERVISOR_DATABASE_URL: postgresql://support_reads:${READS_PASSWORD:?put a password in .env}@postgres:5432/postgres
    SUPERVISOR_ACTION_DATABASE_URL: postgresql://support_actions:${ACTIONS_PASSWORD:?put a password in .env}@postgres:5432/postgres
    SUPERVISOR_SMTP_URL: ${SUPERVISOR_SMTP_URL:-smtp://mail:1025}
    POSTGRES_PASSWORD: ""  # or .env would hand the replicas the superuser's
    FORWARDED_ALLOW_IPS: 172.29.87.2  # only nginx may say whose request it is
  restart: unless-stopped
  stop_grace_period: 90s  # turns and actions finish first
  depends_on:
    redis: {condition: service_healthy}
    mail: {condition: service_started}
    accounts: {condition: service_completed_successfully}

services:
  nginx:
    image: nginx:1.28-alpine
    restart: unless-stopped
    ports: ["127.0.0.1:8000:8080"]  # keep it on loopback: whoever comes through the host may name a guest's address
    networks: {default: {ipv4_address: 172.29.87.2}}
    volumes:
      - ./deploy/nginx-main.conf:/etc/nginx/nginx.conf:ro
      - ./deploy/nginx.conf:/etc/nginx/conf.d/default.conf:ro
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
    environment:
      SUPERVISOR_DATABASE_URL: postgresql://postgres:${POSTGRES_PASSWORD:?put a password in .env}@postgres:5432/postgres
    healthcheck: {disable: true}
    depends_on:
      postgres: {condition: service_healthy}

  accounts:
    image: postgres:17-alpine
    command: [psql, --quiet, --single-transaction, --set, ON_ERROR_STOP=1, --file, /accounts.sql, "postgresql://postgres@postgres:5432/postgres"]
    environment:
      PGPASSWORD: ${POSTGRES_PASSWORD:?put a password in .env}
      READS_PASSWORD: ${READS_PASSWORD:?put a password in .env}
      ACTIONS_PASSWORD: ${ACTIONS_PASSWORD:?put a password in .env}
    volumes: ["./deploy/accounts.sql:/accounts.sql:ro"]
    depends_on:
      seed: {condition: service_completed_successfully}

  mail:  # delivers nothing: it shows what the replicas send on http://127.0.0.1:8025
    image: axllent/mailpit:v1.30
    restart: unless-stopped
    environment: {MP_DISABLE_VERSION_CHECK: "true", MP_SMTP_DISABLE_RDNS: "true", MP_MAX_AGE: 1d}
    ports: ["127.0.0.1:8025:8025"]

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

networks:
  default:  # fixed, because nginx and the replicas each trust one address
    ipam:
      config: [{subnet: 172.29.87.0/24, gateway: 172.29.87.1, ip_range: 172.29.87.128/25}]

volumes:
  data:
  redis:
  postgres:
