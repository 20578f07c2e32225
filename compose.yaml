# Assay on PostgreSQL, at http://127.0.0.1:4000/graphql. Anyone on this machine may read; writes need the token.
#   export ASSAY_TOKEN=$(openssl rand -hex 32) POSTGRES_PASSWORD=$(openssl rand -hex 16)
#   docker compose up
services:
  assay:
    build: .
    environment:
      DATABASE_URL: postgres://assay@postgres/assay
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set it to a secret of your choice}
      ASSAY_ADMIN_TOKENS: admin:${ASSAY_TOKEN:?Set it to a secret of your choice}
      ASSAY_ANONYMOUS: read
      # Passed on if they are set.
      ASSAY_CHANNELS:
      ASSAY_WEBHOOK_SECRET:
    ports:
      - 127.0.0.1:4000:4000
    depends_on:
      postgres:
        condition: service_healthy
    stop_grace_period: 35s
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: assay
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # The image reads the password only when the volume is new. A changed variable makes a new container, so each
      # container sets the password once, over the socket that needs none, before it counts as healthy.
      # Readiness is asked over TCP, because the server that sets the database up listens only on the socket.
      test: |
        set -e
        pg_isready --host 127.0.0.1 --username assay
        test -e /tmp/password-is-set && exit
        echo "ALTER ROLE assay PASSWORD :'password'" |
          psql --username assay --set ON_ERROR_STOP=1 --set password="$$POSTGRES_PASSWORD"
        touch /tmp/password-is-set
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  postgres:
