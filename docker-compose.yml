# `docker compose up` runs one server. `docker compose up proxy` runs the cluster instead.

x-environment: &environment
  WUZI_DATABASE_URL: postgresql://wuzi@postgres/wuzi
  PGPASSWORD: ${POSTGRES_PASSWORD:-wuzi}
  # With no value here, a setting is passed on from the shell or from .env.
  WUZI_SITE_NAME:
  WUZI_REGISTRATION:
  WUZI_GUESTS:
  WUZI_CHAT:
  WUZI_ALLOWED_ORIGINS:
  WUZI_TRUSTED_PROXIES:
  WUZI_WORKERS:
  WUZI_COMPUTER:
  WUZI_COMPUTER_WORKERS:
  WUZI_ENGINES:
  WUZI_RATE_LIMITS:
  WUZI_GUEST_DAYS:
  WUZI_CHAT_DAYS:
  WUZI_LOG_FORMAT:
  WUZI_LOG_LEVEL:
  WUZI_LIMITS_SIGN_UPS:
  WUZI_LIMITS_SIGN_INS:
  WUZI_LIMITS_GUESSES:
  WUZI_LIMITS_REQUESTS:
  WUZI_LIMITS_MESSAGES:
  WUZI_LIMITS_REBUFFS:
  WUZI_LIMITS_CHAT:
  WUZI_LIMITS_HINTS:
  WUZI_LIMITS_EXHIBITIONS:
  WUZI_LIMITS_ANALYSES:
  WUZI_LIMITS_REVIEWS:
  WUZI_LIMITS_PUZZLES:
  WUZI_LIMITS_ATTEMPTS:
  WUZI_LIMITS_FILES:
  WUZI_LIMITS_DOWNLOADS:
  WUZI_LIMITS_NEW_CLUBS:
  WUZI_LIMITS_CLUB_ACTS:
  WUZI_LIMITS_CLUB_CHAT:
  WUZI_LIMITS_CLASS_LISTS:
  WUZI_LIMITS_PUPIL_PASSWORDS:
  WUZI_LIMITS_CLUBS:
  WUZI_LIMITS_SET_ACTS:
  WUZI_LIMITS_SET_PUZZLES:
  WUZI_LIMITS_SET_CHECKS:
  WUZI_LIMITS_HOMEWORK:
  WUZI_LIMITS_STUDY_VIEWS:
  WUZI_LIMITS_STUDY_EDITS:
  WUZI_LIMITS_STUDY_ACTS:
  WUZI_LIMITS_PUPILS:
  WUZI_LIMITS_NEW_TOURNAMENTS:
  WUZI_LIMITS_TOURNAMENT_ACTS:
  WUZI_LIMITS_TOURNAMENT_CHAT:
  WUZI_LIMITS_EVIDENCE:
  WUZI_LIMITS_ENTRY_CODES:
  WUZI_LIMITS_REPORTS:
  WUZI_LIMITS_ADDRESS_REPORTS:
  WUZI_LIMITS_MODERATOR_ACTS:
  WUZI_LIMITS_SILENCES:
  WUZI_LIMITS_OPEN_REPORTS:
  WUZI_LIMITS_WALKOUTS:
  WUZI_LIMITS_STUDY_BYTES:
  WUZI_LIMITS_GUEST_STUDY_BYTES:
  WUZI_LIMITS_ALL_STUDY_BYTES:
  WUZI_LIMITS_TOURNAMENTS:
  WUZI_LIMITS_SOCKETS:
  WUZI_LIMITS_ADDRESS_SOCKETS:
  WUZI_LIMITS_ADDRESS_CONNECTIONS:
  WUZI_LIMITS_ADDRESS_BYTES:
  WUZI_LIMITS_SEEKS:
  WUZI_LIMITS_WAITING_SEEKS:
  WUZI_LIMITS_GAMES:
  WUZI_LIMITS_SLOW_GAMES:
  WUZI_LIMITS_COMPUTER_GAMES:
  WUZI_LIMITS_WATCHED:
  WUZI_LIMITS_NODE_SOCKETS:
  WUZI_LIMITS_NODE_CONNECTIONS:
  WUZI_LIMITS_NODE_BYTES:
  WUZI_LIMITS_SLOW_SECONDS:
  WUZI_LIMITS_MESSAGE_BYTES:
  WUZI_LIMITS_FRAME_BYTES:
  WUZI_LIMITS_FILE_BYTES:
  WUZI_LIMITS_LIBRARY_BYTES:
  WUZI_LIMITS_BACKLOG_BYTES:
  WUZI_LIMITS_WORK_SECONDS:
  WUZI_LIMITS_WORK_BYTES:

x-server: &server
  build: .
  restart: unless-stopped
  depends_on:
    postgres:
      condition: service_healthy

x-node: &node
  <<: *server
  profiles: [cluster]
  networks:
    default:
      aliases: [nodes]  # the proxy looks this name up
  environment:
    <<: *environment
    WUZI_REDIS_URL: redis://redis
    # A node publishes no port, so all that reaches it from a private address has come through the proxy.
    WUZI_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  wuzi:
    <<: *server
    environment: *environment
    ports:
      - "${WUZI_PORT:-8000}:8000"

  node1: *node
  node2: *node

  proxy:
    profiles: [cluster]
    image: nginx:1.28-alpine
    restart: unless-stopped
    ports:
      - "${WUZI_CLUSTER_PORT:-8080}:8000"
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/nginx.conf:ro
    depends_on:
      node1:
        condition: service_healthy
      node2:
        condition: service_healthy

  redis:
    profiles: [cluster]
    image: valkey/valkey:8-alpine
    restart: unless-stopped
    command: [valkey-server, --save, ""]

  # No port is published, so only the server can reach it.
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: wuzi
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-wuzi}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the image's first start runs a temporary server on the Unix socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, wuzi]
      interval: 5s
      timeout: 5s
      retries: 12

volumes:
  postgres:
