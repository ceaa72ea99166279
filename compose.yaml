# Nextrung on PostgreSQL and Redis, for a TLS proxy on this host. See docs/how-to/deploy.md.
name: nextrung

x-nextrung: &nextrung
  build: .
  restart: unless-stopped
  init: true
  env_file: .env
  environment:
    NEXTRUNG_URL: ${NEXTRUNG_URL:?put the address that people will type in .env}
    # The host, as the containers see it.
    NEXTRUNG_TRUSTED_PROXIES: ${NEXTRUNG_TRUSTED_PROXIES:-172.29.81.1}
    DATABASE_URL: postgres://nextrung:${POSTGRES_PASSWORD:?put a password of letters and digits in .env}@postgres/nextrung
    REDIS_URL: redis://redis:6379/0
  volumes:
    - models:/models
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web:
    <<: *nextrung
    command: gunicorn -c python:nextrung.gunicorn --bind 0.0.0.0:8000
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      start_period: 2m

  worker:
    <<: *nextrung
    command: celery --app nextrung --quiet worker --concurrency 2

  beat:
    <<: *nextrung
    command: celery --app nextrung --quiet beat

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: nextrung
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, nextrung]
      interval: 5s
      retries: 20

  redis:
    image: redis:7
    restart: unless-stopped
    # It holds nothing that must be kept: jobs are rows in the database.
    command: [redis-server, --save, ""]

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.81.0/24
          gateway: 172.29.81.1

volumes:
  models:
  postgres:
