-- The facts that all three rivals share. Weights and parents are copied onto each check, so no score needs a join.
CREATE SCHEMA base;
CREATE TABLE base.checks (
  no integer PRIMARY KEY,
  weight float8 NOT NULL,
  attribute_no integer NOT NULL,
  attribute_id text COLLATE "C" NOT NULL,
  attribute_weight float8 NOT NULL,
  asset_no integer NOT NULL,
  asset_id text COLLATE "C" NOT NULL,
  domain_id text COLLATE "C" NOT NULL
);
CREATE TABLE base.result (
  check_no integer NOT NULL,
  at timestamptz NOT NULL,
  passed bigint NOT NULL,
  failed bigint NOT NULL,
  PRIMARY KEY (check_no, at)
);
