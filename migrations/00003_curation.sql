-- +goose Up

-- Everything that librarians have decided, in order. Rows are only ever added: to
-- undo one is to add another. Columns that an edit's kind does not use hold zeros.
CREATE TABLE edits (
    id         bigint PRIMARY KEY,
    batch      bigint NOT NULL, -- The first of the edits that were made with it.
    made_by    text NOT NULL,
    made_at    timestamptz NOT NULL,
    summary    text NOT NULL,
    -- What it decides.
    kind       text NOT NULL,
    topic_id   integer NOT NULL,
    book_id    bigint NOT NULL,
    other_id   bigint NOT NULL,
    key        text NOT NULL,
    -- How it decides it.
    yes        boolean NOT NULL,
    text       text NOT NULL,
    was        text NOT NULL,
    target_id  integer NOT NULL,
    heading    jsonb NOT NULL,
    confidence real NOT NULL,
    undoes     bigint NOT NULL CHECK (undoes < id)
);

-- The suggested headings that stand accepted, as the edits have it. No import
-- writes this column.
ALTER TABLE books ADD accepted jsonb NOT NULL DEFAULT '[]';
