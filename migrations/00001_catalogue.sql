-- +goose Up

-- The one row that says which library this is.
CREATE TABLE library (
    id       uuid NOT NULL DEFAULT gen_random_uuid(),
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row)
);
INSERT INTO library DEFAULT VALUES;

-- A counter for each part that processes cache. A writer holds its part's row
-- until it commits, so the numbers become visible in order.
CREATE TABLE revisions (
    part   text PRIMARY KEY,
    number bigint NOT NULL DEFAULT 0
);
INSERT INTO revisions (part) VALUES ('catalogue'), ('model'), ('curation');

CREATE TABLE books (
    id          bigint PRIMARY KEY,
    key         text COLLATE "C" NOT NULL UNIQUE CHECK (key <> ''),
    -- What lists show: the record below, with the correction applied.
    title       text NOT NULL,
    authors     text[] NOT NULL,
    year        integer NOT NULL,
    language    text NOT NULL,
    headings    jsonb NOT NULL,
    pages       integer NOT NULL,
    words       integer NOT NULL,
    digest      text COLLATE "C" NOT NULL, -- Empty if there is no text.
    pagination  text NOT NULL,
    numbering   jsonb NOT NULL DEFAULT '[]', -- The pages' labels, as runs.
    counts_only boolean NOT NULL,
    record      bytea NOT NULL, -- The best of the records paired with it.
    correction  jsonb NOT NULL DEFAULT '{}',
    withdrawn   boolean NOT NULL DEFAULT false,
    -- The catalogue revision at which it last changed: its place in the change log.
    revision    bigint NOT NULL UNIQUE,
    added       timestamptz NOT NULL DEFAULT now(),
    updated     timestamptz NOT NULL DEFAULT now()
);

-- Most pages are just over the size at which Postgres would compress them, which
-- costs much time and saves little.
CREATE TABLE pages (
    book_id  bigint NOT NULL REFERENCES books,
    number   integer NOT NULL CHECK (number > 0),
    head     integer NOT NULL,
    foot     integer NOT NULL,
    label    text NOT NULL,
    scan_url text NOT NULL,
    text     text NOT NULL,
    PRIMARY KEY (book_id, number)
) WITH (toast_tuple_target = 8160);

-- A text's tokens outlive the text, because a run in progress may need them.
CREATE TABLE tokens (
    digest text COLLATE "C" PRIMARY KEY,
    data   bytea NOT NULL
);
ALTER TABLE tokens ALTER data SET STORAGE EXTERNAL;

-- Every item that has been imported, as it was last seen at its source.
CREATE TABLE accessions (
    id            bigint PRIMARY KEY,
    claim         text COLLATE "C" NOT NULL, -- The key that it asked for.
    identified    boolean NOT NULL,
    source        text NOT NULL,
    book_id       bigint REFERENCES books, -- The book whose text it brought, if any.
    text_digest   text NOT NULL,
    page_checksum text NOT NULL,
    sketch        bytea,
    record_digest text NOT NULL,
    title         text NOT NULL,
    rank          integer NOT NULL, -- Higher for a better kind of record.
    arrived       timestamptz NOT NULL,
    record        bytea NOT NULL
);

-- The keys, file names and identifiers by which accessions are paired.
CREATE TABLE accession_names (
    name         text COLLATE "C" NOT NULL,
    accession_id bigint NOT NULL REFERENCES accessions ON DELETE CASCADE,
    PRIMARY KEY (name, accession_id)
);
CREATE INDEX ON accession_names (accession_id);

-- Which books the records that came without a text describe.
CREATE TABLE pairings (
    accession_id bigint NOT NULL REFERENCES accessions ON DELETE CASCADE,
    book_id      bigint NOT NULL REFERENCES books,
    PRIMARY KEY (accession_id, book_id)
);

-- How far each fetch from an outside service has got.
CREATE TABLE bookmarks (
    name  text PRIMARY KEY,
    value text NOT NULL
);

-- The imports that were started in the browser.
CREATE TABLE imports (
    id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    request  jsonb NOT NULL,
    state    text NOT NULL,
    items    integer NOT NULL DEFAULT 0,
    progress real NOT NULL DEFAULT 0,
    tally    jsonb NOT NULL DEFAULT '{}',
    outcomes bytea,
    failure  text NOT NULL DEFAULT '',
    created  timestamptz NOT NULL DEFAULT now()
);

-- Uploaded files, in pieces, until some process has imported them.
CREATE TABLE uploads (
    import_id bigint NOT NULL REFERENCES imports ON DELETE CASCADE,
    name      text NOT NULL,
    piece     integer NOT NULL,
    data      bytea NOT NULL,
    PRIMARY KEY (import_id, name, piece)
);
ALTER TABLE uploads ALTER data SET STORAGE EXTERNAL;
