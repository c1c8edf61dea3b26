FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags="-s -w" -o /out/polyshelf ./cmd/polyshelf

# The image holds no Postgres: give it POLYSHELF_DATABASE_URL, as docker-compose.yml does.
FROM alpine:3.22
RUN adduser -D -u 10001 polyshelf && install -d -o polyshelf -g polyshelf /data
COPY --from=build /out/polyshelf /usr/local/bin/polyshelf
USER 10001
ENV POLYSHELF_DATA=/data
EXPOSE 8080
ENTRYPOINT ["polyshelf"]
CMD ["serve", "--listen", "0.0.0.0:8080"]
