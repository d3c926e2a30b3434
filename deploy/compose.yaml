# The full way to run. nginx.conf sends pages to port 8001 of this machine, and sockets to 8002.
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
    # The proxy on this machine arrives through Docker's bridge, and nobody else can.
    TRUSTED_PROXIES: 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16
    # Each of these is passed on if it is set in the shell, or in deploy/.env.
    ALLOWED_HOSTS:
    CHINCHON_ADDRESS_LINKS_AN_HOUR:
    CHINCHON_AWAY_SECONDS:
    CHINCHON_BODY_BYTES:
    CHINCHON_CHAT_DAYS:
    CHINCHON_CHAT_LENGTH:
    CHINCHON_CHAT_LINES_IN_10_SECONDS:
    CHINCHON_COMPUTER_PAUSE_MS:
    CHINCHON_DEBUG:
    CHINCHON_FRAME_BYTES:
    CHINCHON_FULL_AT_MS:
    CHINCHON_GRACE_SECONDS:
    CHINCHON_GUESTS_AN_HOUR:
    CHINCHON_GUEST_DAYS:
    CHINCHON_CLUB_DAYS:
    CHINCHON_PADS_AN_HOUR:
    CHINCHON_PAD_DAYS:
    CHINCHON_PAUSE_DAYS:
    CHINCHON_LOGINS_A_MINUTE:
    CHINCHON_MESSAGES_IN_20_SECONDS:
    CHINCHON_OPEN_REQUESTS:
    CHINCHON_PING_SECONDS:
    CHINCHON_PROBE_SECONDS:
    CHINCHON_RATED_GAMES_A_PAIR:
    CHINCHON_BOTS_A_MEMBER:
    CHINCHON_BOT_GAMES_A_DAY:
    CHINCHON_BOT_REQUESTS_A_MINUTE:
    CHINCHON_RECORD_BYTES:
    CHINCHON_RESULT_SECONDS:
    CHINCHON_CHALLENGES_A_DAY:
    CHINCHON_SIGNUP:
    CHINCHON_PUSH_HOSTS:
    CHINCHON_SIGNUPS_A_MINUTE:
    CHINCHON_SOCKETS_A_USER:
    CHINCHON_STAGE_BREAK_SECONDS:
    CHINCHON_TOURNAMENTS_A_DAY:
    CHINCHON_UNREAD_BYTES:
    CHINCHON_VISITOR_SOCKETS_AN_ADDRESS:
    CHINCHON_WRONG_PASSWORDS_AN_ACCOUNT:
    CHINCHON_WRONG_PASSWORDS_A_MINUTE:
    DATABASE_POOL_SIZE:
    EMAIL_FROM:
    EMAIL_URL:
    HSTS_PRELOAD:
    HSTS_SECONDS:
    HSTS_SUBDOMAINS:
    LOG_LEVEL:
    METRICS_TOKEN:
    SECRET_KEY:
    SECRET_KEY_FALLBACKS:
    SITE_CONTACT:
    SITE_LANGUAGE:
    SITE_NAME:
    SITE_OPERATOR:
    SITE_SOURCE_URL:
    SITE_URL:
    SOCIAL_LOGIN:
    TIME_ZONE:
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
  backup:
    <<: *site
    # Goes by the age of the newest file, so restarts do not push the older backups out.
    command:
      - sh
      - -c
      - >-
        while :; do
        find /var/lib/chinchon-backups -name '*.backup' -mmin -1440 | grep -q .
        || chinchon backup /var/lib/chinchon-backups --keep 14;
        sleep 60; done
    # As process 1, the shell would ignore the signal to stop.
    init: true
    volumes:
      - data:/var/lib/chinchon
      - backups:/var/lib/chinchon-backups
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
  backups:
  data:
  postgresql:
