# `docker compose up` runs one server. `docker compose up proxy` runs the cluster instead.

x-environment: &environment
  WUZI_DATABASE_URL: postgresql://wuzi@postgres/wuzi
  PGPASSWORD: ${POSTGRES_PASSWORD:-wuzi}
  WUZI_ALLOWED_ORIGINS: ${WUZI_ALLOWED_ORIGINS:-}
  WUZI_TRUSTED_PROXIES: ${WUZI_TRUSTED_PROXIES:-}

x-server: &server
  build: .
  restart: unless-stopped
  depends_on:
    postgres:
      condition: service_healthy

x-node: &node
  <<: *server
  profiles: [cluster]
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
