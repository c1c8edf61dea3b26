-- +goose Up

-- Every training, for ever. A run's ID is also its model's.
CREATE TABLE runs (
    id           bigint PRIMARY KEY, -- Not from a sequence, which would skip numbers after a crash.
    state        text NOT NULL DEFAULT 'running' CHECK (state IN ('running', 'finished', 'failed', 'cancelled')),
    cause        text NOT NULL DEFAULT '',
    method       text NOT NULL,
    detail       text NOT NULL,
    seed         numeric(20) NOT NULL,
    publish      boolean NOT NULL,
    worker_limit integer NOT NULL CHECK (worker_limit >= 0),
    corpus       text NOT NULL,
    books        integer NOT NULL,
    previous     bigint REFERENCES runs, -- The model that was live when it started.
    topics       integer NOT NULL DEFAULT 0,
    last_topic   integer NOT NULL DEFAULT 0, -- The highest topic ID in its model.
    checksum     text NOT NULL DEFAULT '',
    started      timestamptz NOT NULL DEFAULT now(),
    ended        timestamptz CHECK ((ended IS NULL) = (state = 'running'))
);
CREATE UNIQUE INDEX one_run_at_a_time ON runs (state) WHERE state = 'running';

CREATE TABLE run_stages (
    run_id   bigint NOT NULL REFERENCES runs,
    position integer NOT NULL,
    name     text NOT NULL,
    title    text NOT NULL,
    shards   integer NOT NULL CHECK (shards > 0),
    done     integer NOT NULL DEFAULT 0 CHECK (done <= shards),
    cost     double precision NOT NULL,
    busy     interval NOT NULL DEFAULT '0',
    fit      double precision NOT NULL DEFAULT 0,
    failed   bigint[] NOT NULL DEFAULT '{}',
    spent    text[] NOT NULL DEFAULT '{}', -- Prefixes of the artifacts to delete when it ends.
    ended    timestamptz,
    PRIMARY KEY (run_id, position)
);

-- The next three tables hold only what the run in progress needs.
CREATE TABLE run_inputs (
    run_id bigint PRIMARY KEY REFERENCES runs,
    data   bytea NOT NULL
);
ALTER TABLE run_inputs ALTER data SET STORAGE EXTERNAL;

CREATE TABLE run_shards (
    run_id bigint NOT NULL REFERENCES run_inputs ON DELETE CASCADE,
    stage  integer NOT NULL,
    shard  integer NOT NULL,
    PRIMARY KEY (run_id, stage, shard)
);

CREATE TABLE run_artifacts (
    run_id bigint NOT NULL REFERENCES run_inputs ON DELETE CASCADE,
    name   text COLLATE "C" NOT NULL,
    data   bytea NOT NULL,
    PRIMARY KEY (run_id, name)
);
ALTER TABLE run_artifacts ALTER data SET STORAGE EXTERNAL;

-- A model's row is made when its run starts, and is whole once that has finished.
CREATE TABLE models (
    id       bigint PRIMARY KEY REFERENCES runs,
    model    bytea,
    lexicon  bytea,
    replaced bigint REFERENCES models ON DELETE SET NULL -- Where a rollback leads.
);
ALTER TABLE models ALTER model SET STORAGE EXTERNAL, ALTER lexicon SET STORAGE EXTERNAL;

CREATE TABLE analyses (
    model_id    bigint NOT NULL REFERENCES models ON DELETE CASCADE,
    book_id     bigint NOT NULL REFERENCES books,
    digest      text COLLATE "C" NOT NULL,
    late        boolean NOT NULL,
    placement   bytea NOT NULL,
    reading     bytea NOT NULL,
    assignments bytea NOT NULL,
    profile     bytea NOT NULL,
    PRIMARY KEY (model_id, book_id)
);
ALTER TABLE analyses ALTER placement SET STORAGE EXTERNAL, ALTER reading SET STORAGE EXTERNAL,
    ALTER assignments SET STORAGE EXTERNAL, ALTER profile SET STORAGE EXTERNAL;

-- The one pointer to the model that readers see.
CREATE TABLE publication (
    model_id bigint REFERENCES models,
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row)
);
INSERT INTO publication DEFAULT VALUES;

-- Every topic that has been live, for ever. One that is live is its own successor.
CREATE TABLE topic_fates (
    topic_id   integer PRIMARY KEY,
    name       text NOT NULL,
    successors integer[] NOT NULL
);

CREATE TABLE schedule (
    frequency text NOT NULL DEFAULT 'off',
    weekday   integer NOT NULL DEFAULT 0,
    hour      integer NOT NULL DEFAULT 2,
    publish   boolean NOT NULL DEFAULT true,
    since     timestamptz NOT NULL DEFAULT now(), -- When it was last set or fell due.
    only_row  boolean PRIMARY KEY DEFAULT true CHECK (only_row)
);
INSERT INTO schedule DEFAULT VALUES;
