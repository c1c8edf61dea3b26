-- +goose Up

-- The heading suggestions last made. They can always be made again.
CREATE TABLE suggestions (
    stamp    text NOT NULL DEFAULT '', -- Identifies the catalogue and the model that they are of.
    data     bytea,
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row)
);
ALTER TABLE suggestions ALTER data SET STORAGE EXTERNAL;
INSERT INTO suggestions DEFAULT VALUES;
