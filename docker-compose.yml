# Postgres, the site and any number of training workers:
#
#   export POSTGRES_PASSWORD=...   # your choice; the first start fixes it
#   BOOKS=~/books docker compose up --scale worker=3
#
# BOOKS is the folder to import (default ./books), which user 10001 must be able to read.
# PUBLISH is the site's address on the host (default 127.0.0.1:8080).
name: polyshelf

x-polyshelf: &polyshelf
  build: .
  restart: unless-stopped
  depends_on:
    postgres:
      condition: service_healthy
  environment:
    POLYSHELF_DATA: /data
    POLYSHELF_DATABASE_URL: postgres://polyshelf@postgres:5432/polyshelf?sslmode=disable
    # Kept out of the URL, where some characters would need escaping.
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?choose a password for the database}

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: polyshelf
      POSTGRES_DB: polyshelf
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets up a new database answers on the socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=polyshelf]
      interval: 5s
      retries: 12

  site:
    <<: *polyshelf
    command: [serve, --listen, "0.0.0.0:8080", /books]
    ports:
      - ${PUBLISH:-127.0.0.1:8080}:8080
    volumes:
      - data:/data
      - ${BOOKS:-./books}:/books:ro

  worker:
    <<: *polyshelf
    command: [worker]

volumes:
  database:
  data:
