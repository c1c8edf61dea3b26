-- +goose Up

-- Who corrected, withdrew or reinstated each book, and when.
CREATE TABLE amendments (
    id      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    book_id bigint NOT NULL REFERENCES books,
    made_by text NOT NULL,
    made_at timestamptz NOT NULL DEFAULT now(),
    changes text[] NOT NULL
);
CREATE INDEX ON amendments (book_id);
