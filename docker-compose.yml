services:
  wuzi:
    build: .
    restart: unless-stopped
    ports:
      - "${WUZI_PORT:-8000}:8000"
    environment:
      WUZI_DATABASE_URL: postgresql://wuzi@postgres/wuzi
      PGPASSWORD: ${POSTGRES_PASSWORD:-wuzi}
      WUZI_ALLOWED_ORIGINS: ${WUZI_ALLOWED_ORIGINS:-}
      WUZI_TRUSTED_PROXIES: ${WUZI_TRUSTED_PROXIES:-}
    depends_on:
      postgres:
        condition: service_healthy
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/readyz')"]
      interval: 10s
      timeout: 5s
      start_period: 30s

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
