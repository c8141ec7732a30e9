# A club's server, for use behind an HTTPS proxy on the same machine. See docs/hosting.md.
name: animayhem

x-animayhem: &animayhem
  build: .
  restart: unless-stopped
  volumes: [data:/data]
  depends_on:
    postgresql: {condition: service_healthy}
    redis: {condition: service_started}
  environment:
    ANIMAYHEM_URL: ${ANIMAYHEM_URL:?the address that members will type, such as https://cards.example.org}
    # The ports below are open to this machine alone, so whatever reaches them is the proxy.
    ANIMAYHEM_PROXIES: "*"
    ANIMAYHEM_LOG_LEVEL: ${ANIMAYHEM_LOG_LEVEL:-INFO}
    ANIMAYHEM_COMMAND: docker compose run --rm worker
    # A setting with no value here is taken from .env, and stays unset if it is not there.
    ANIMAYHEM_TIME_ZONE:
    ANIMAYHEM_CARD_LIST_URL:
    ANIMAYHEM_SECRET_KEY:
    DATABASE_URL: postgresql://animayhem:${POSTGRES_PASSWORD:?choose one, of letters and digits}@postgresql/animayhem
    REDIS_URL: redis://redis:6379/0

x-web: &web
  <<: *animayhem
  command: serve --lan --no-browser --no-worker
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]

services:
  web-1:
    <<: *web
    ports: ["127.0.0.1:8001:8000"]
  web-2:
    <<: *web
    ports: ["127.0.0.1:8002:8000"]
  worker:
    <<: *animayhem
    command: worker
  quick-worker:
    <<: *animayhem
    command: worker --quick
  postgresql:
    image: postgres:15
    restart: unless-stopped
    volumes: [postgresql:/var/lib/postgresql/data]
    environment:
      POSTGRES_USER: animayhem
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=animayhem]
      interval: 2s
      retries: 30
  redis:
    image: redis:7
    restart: unless-stopped

volumes:
  data:
  postgresql:
