# pbem on PostgreSQL and Redis. Copy .env.example to .env, fill it in, and run `docker compose up -d`.
x-pbem: &pbem
  build: .
  image: pbem
  pull_policy: build
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgresql://pbem:${POSTGRES_PASSWORD:?Set it in .env}@postgres/pbem
    CELERY_BROKER_URL: redis://redis/0
  volumes:
    - data:/data
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

services:
  migrate:
    <<: *pbem
    command: pbem migrate --no-input
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *pbem
    command: gunicorn pbem.wsgi --bind 0.0.0.0:8000 --workers 2 --threads 8
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      start_period: 60s

  worker:
    <<: *pbem
    command: celery -A pbem worker --concurrency 4

  beat:
    <<: *pbem
    command: celery -A pbem beat

  listener:
    <<: *pbem
    command: pbem listen --host 0.0.0.0 --port 8025
    ports:
      - 127.0.0.1:8025:8025

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: pbem
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, pbem]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""] # the database is the truth, so the queue keeps nothing
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  postgres:
