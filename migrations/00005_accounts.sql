-- +goose Up

CREATE TABLE accounts (
    name          text PRIMARY KEY,
    role          text NOT NULL CHECK (role IN ('reader', 'librarian', 'admin')),
    password_hash text NOT NULL,
    signed_in_at  timestamptz
);

-- Tokens are kept as SHA-256 digests, so that a copy of the database opens nothing.
CREATE TABLE logins (
    digest  bytea PRIMARY KEY,
    account text NOT NULL REFERENCES accounts ON DELETE CASCADE,
    expires timestamptz NOT NULL
);

-- The links that can make the first administrator.
CREATE TABLE setup_links (
    digest  bytea PRIMARY KEY,
    expires timestamptz NOT NULL
);

-- Counts of wrong passwords, which all serving processes share.
CREATE TABLE guesses (
    bucket  bytea PRIMARY KEY,
    count   integer NOT NULL,
    expires timestamptz NOT NULL
);
CREATE INDEX ON guesses (expires);
