# The full way to run, on ports 8001 and 8002 of this machine, where nginx.conf expects it.
name: chinchon

x-site: &site
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  stop_grace_period: 70s
  environment:
    DATABASE_URL: postgresql://chinchon:${POSTGRES_PASSWORD:?Choose one of letters and digits}@postgresql/chinchon
    REDIS_URL: redis://redis:6379
    SITE_URL: ${SITE_URL:-}
    EMAIL_URL: ${EMAIL_URL:-}
    METRICS_TOKEN: ${METRICS_TOKEN:-}
    # The proxy on this machine arrives through Docker's bridge, and nobody else can.
    TRUSTED_PROXIES: 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16
  volumes:
    - data:/var/lib/chinchon
  depends_on:
    postgresql:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web1:
    <<: *site
    command: chinchon serve --no-worker --host 0.0.0.0
    ports: ["127.0.0.1:8001:8000"]
  web2:
    <<: *site
    command: chinchon serve --no-worker --host 0.0.0.0
    ports: ["127.0.0.1:8002:8000"]
  clock:
    <<: *site
    command: celery -A chinchon_site worker --pool solo --queues clock
  computers:
    <<: *site
    command: celery -A chinchon_site worker --pool solo --queues celery
  slow:
    <<: *site
    command: celery -A chinchon_site worker --pool solo --queues slow
  beat:
    <<: *site
    command: celery -A chinchon_site beat
  postgresql:
    image: postgres:15
    restart: unless-stopped
    command: postgres -c max_connections=200
    environment:
      POSTGRES_USER: chinchon
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgresql:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U chinchon
      interval: 2s
      retries: 30
  redis:
    image: redis:7
    restart: unless-stopped
    # It holds nothing that must last.
    command: redis-server --save ""

volumes:
  data:
  postgresql:
