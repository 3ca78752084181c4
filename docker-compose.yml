# pbem on PostgreSQL and Redis. Copy .env.example to .env, fill it in, and run `docker compose up -d`.
x-pbem: &pbem
  build: .
  restart: unless-stopped
  env_file: .env
  logging:
    driver: local # it rotates
  environment:
    DATABASE_URL: postgresql://pbem:${POSTGRES_PASSWORD:?Set it in .env}@postgres/pbem
    CELERY_BROKER_URL: redis://redis/0
  volumes:
    - data:/data
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

x-check: &check
  interval: 60s
  timeout: 30s
  start_period: 60s

services:
  migrate:
    <<: *pbem
    command: pbem migrate --no-input
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *pbem
    command: gunicorn pbem.wsgi --bind 0.0.0.0:8000 --workers 2 --threads 8 --no-control-socket
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      <<: *check
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]

  worker:
    <<: *pbem
    command: celery --quiet -A pbem worker --queues moves --concurrency 2
    healthcheck:
      <<: *check
      test: [CMD, pbem, doctor, --only, worker]

  thinker:
    <<: *pbem
    command: celery --quiet -A pbem worker --queues thinking --concurrency 1
    healthcheck:
      <<: *check
      test: [CMD, pbem, doctor, --only, queue]

  sender:
    <<: *pbem
    command: celery --quiet -A pbem worker --queues mail --concurrency 4
    stop_grace_period: 45s # lets a send to a slow server end
    healthcheck:
      <<: *check
      test: [CMD, pbem, doctor, --only, sender]

  beat:
    <<: *pbem
    command: celery --quiet -A pbem beat
    healthcheck:
      <<: *check
      test: [CMD, pbem, doctor, --only, worker] # no sweep runs unless a beat asks for it

  listener:
    <<: *pbem
    command: pbem listen --host 0.0.0.0 --port 8025
    ports:
      - 127.0.0.1:8025:8025
    healthcheck:
      <<: *check
      test: [CMD, python, -c, "import smtplib; smtplib.SMTP('127.0.0.1', 8025, 'localhost').quit()"]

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
      start_period: 120s # the first start makes the database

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
