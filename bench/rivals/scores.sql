-- Three ways to the same WEIGHTED scores, each a schema with the same names for PostGraphile to serve.
CREATE INDEX ON base.checks (domain_id);
CREATE TABLE base.domain AS SELECT DISTINCT domain_id AS id FROM base.checks;
CREATE TABLE base.asset AS SELECT DISTINCT asset_no AS no, asset_id AS id, domain_id FROM base.checks ORDER BY 1;
CREATE TABLE base.attribute AS
  SELECT DISTINCT attribute_no AS no, attribute_id AS id, asset_no, asset_id FROM base.checks ORDER BY 1;
CREATE TABLE base.latest AS
  SELECT no AS check_no, weight, attribute_no, attribute_weight, asset_no, newest.score
  FROM base.checks, LATERAL (
    SELECT 100 * passed::float8 / (passed + failed) AS score FROM base.result
    WHERE check_no = no ORDER BY at DESC LIMIT 1) newest
  ORDER BY no;
ALTER TABLE base.domain ADD PRIMARY KEY (id);
ALTER TABLE base.asset ADD PRIMARY KEY (no), ADD UNIQUE (id);
ALTER TABLE base.attribute ADD PRIMARY KEY (no);
ALTER TABLE base.latest ADD PRIMARY KEY (check_no);
CREATE INDEX ON base.asset (domain_id);
CREATE INDEX ON base.attribute (asset_id);
CREATE INDEX ON base.latest (attribute_no);
CREATE INDEX ON base.latest (asset_no);
ANALYZE;

CREATE FUNCTION base.record(results json, at timestamptz) RETURNS integer[] LANGUAGE sql AS $$
  WITH sent AS (SELECT * FROM json_to_recordset(results) AS sent (no integer, passed bigint, failed bigint)),
  kept AS (INSERT INTO base.result SELECT no, at, passed, failed FROM sent ON CONFLICT DO NOTHING),
  changed AS (
    UPDATE base.latest SET score = 100 * passed::float8 / (passed + failed) FROM sent WHERE check_no = no
    RETURNING asset_no)
  SELECT array_agg(DISTINCT asset_no) FROM changed $$;

-- On demand, over the table of latest results.
CREATE SCHEMA on_demand;
CREATE VIEW on_demand.attribute AS
  SELECT id, asset_id, (SELECT sum(weight * score) / sum(weight) FROM base.latest WHERE attribute_no = no) AS score
  FROM base.attribute;
CREATE VIEW on_demand.asset AS
  SELECT id, domain_id, (
    SELECT sum(attribute_weight * score) / sum(attribute_weight) FROM (
      SELECT attribute_weight, sum(weight * score) / sum(weight) AS score FROM base.latest
      WHERE asset_no = no GROUP BY attribute_no, attribute_weight) attributes) AS score
  FROM base.asset;
CREATE VIEW on_demand.domain AS
  SELECT id, (SELECT avg(score) FROM on_demand.asset WHERE domain_id = domain.id) AS score FROM base.domain;
CREATE VIEW on_demand.organization AS SELECT 'organization'::text AS id, avg(score) AS score FROM on_demand.asset;
CREATE VIEW on_demand.domain_day AS
  SELECT id AS domain_id, day, (
    SELECT avg(score) FROM (
      SELECT sum(attribute_weight * score) / sum(attribute_weight) AS score FROM (
        SELECT asset_no, attribute_weight, sum(weight * score) / sum(weight) AS score
        FROM base.checks, LATERAL (
          SELECT 100 * passed::float8 / (passed + failed) AS score FROM base.result
          WHERE check_no = no AND at < day + interval '1 day' ORDER BY at DESC LIMIT 1) newest
        WHERE domain_id = domain.id GROUP BY asset_no, attribute_no, attribute_weight) attributes
      GROUP BY asset_no) assets) AS score
  FROM base.domain, generate_series(-9, 0) ago, date_trunc('day', now() + ago * interval '1 day', 'UTC') day;
CREATE FUNCTION on_demand.record(results json, at timestamptz) RETURNS boolean LANGUAGE sql AS
  $$ SELECT base.record(results, at) IS NOT NULL $$;

-- Materialized views, each level built on the one below. A write refreshes all but the history.
CREATE SCHEMA views;
CREATE MATERIALIZED VIEW views.attribute AS
  SELECT id, asset_id, weight, score FROM base.attribute JOIN (
    SELECT attribute_no AS no, attribute_weight AS weight, sum(weight * score) / sum(weight) AS score
    FROM base.latest GROUP BY 1, 2) scored USING (no);
CREATE MATERIALIZED VIEW views.asset AS
  SELECT id, domain_id, score FROM base.asset JOIN (
    SELECT asset_id AS id, sum(weight * score) / sum(weight) AS score FROM views.attribute GROUP BY 1) scored USING (id);
CREATE MATERIALIZED VIEW views.domain AS SELECT domain_id AS id, avg(score) AS score FROM views.asset GROUP BY 1;
CREATE MATERIALIZED VIEW views.organization AS SELECT 'organization'::text AS id, avg(score) AS score FROM views.asset;
CREATE MATERIALIZED VIEW views.domain_day AS SELECT * FROM on_demand.domain_day;
CREATE FUNCTION views.record(results json, at timestamptz) RETURNS boolean LANGUAGE sql AS $$
  SELECT base.record(results, at);
  REFRESH MATERIALIZED VIEW views.attribute;
  REFRESH MATERIALIZED VIEW views.asset;
  REFRESH MATERIALIZED VIEW views.domain;
  REFRESH MATERIALIZED VIEW views.organization;
  SELECT true $$;

-- Score tables, of which a write updates only the rows above its results.
CREATE SCHEMA incremental;
CREATE TABLE incremental.attribute AS TABLE views.attribute;
CREATE TABLE incremental.asset AS TABLE views.asset;
CREATE TABLE incremental.domain AS TABLE views.domain;
CREATE TABLE incremental.organization AS TABLE views.organization;
CREATE TABLE incremental.domain_day AS TABLE views.domain_day;
CREATE FUNCTION incremental.record(results json, at timestamptz) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
  numbers integer[] := base.record(results, at);
  assets text[] := ARRAY(SELECT id FROM base.asset WHERE no = ANY (numbers));
  domains text[] := ARRAY(SELECT DISTINCT domain_id FROM base.asset WHERE no = ANY (numbers));
BEGIN
  UPDATE incremental.attribute stored SET score = fresh.score FROM on_demand.attribute fresh
    WHERE stored.asset_id = ANY (assets) AND fresh.asset_id = ANY (assets) AND fresh.id = stored.id;
  UPDATE incremental.asset SET score = (
    SELECT sum(weight * score) / sum(weight) FROM incremental.attribute WHERE asset_id = asset.id) WHERE id = ANY (assets);
  UPDATE incremental.domain SET score = (SELECT avg(score) FROM incremental.asset WHERE domain_id = domain.id)
    WHERE id = ANY (domains);
  UPDATE incremental.organization SET score = (SELECT avg(score) FROM incremental.asset);
  UPDATE incremental.domain_day SET score = domain.score FROM incremental.domain
    WHERE id = domain_id AND id = ANY (domains) AND day = date_trunc('day', at, 'UTC');
  RETURN true;
END $$;

DO $$
DECLARE
  rival record;
BEGIN
  FOR rival IN
    VALUES ('on_demand', 'VIEW'), ('views', 'MATERIALIZED VIEW'), ('incremental', 'TABLE')
  LOOP
    EXECUTE format($sql$
      COMMENT ON %2$s %1$I.organization IS '@primaryKey id';
      COMMENT ON %2$s %1$I.domain IS '@primaryKey id';
      COMMENT ON %2$s %1$I.asset IS E'@primaryKey id\n@foreignKey (domain_id) references %1$I.domain (id)';
      COMMENT ON %2$s %1$I.attribute IS E'@primaryKey id\n@foreignKey (asset_id) references %1$I.asset (id)';
      COMMENT ON %2$s %1$I.domain_day IS
        E'@primaryKey domain_id,day\n@foreignKey (domain_id) references %1$I.domain (id)';
      CREATE FUNCTION %1$I.lookup(ids text[]) RETURNS SETOF %1$I.asset STABLE LANGUAGE sql AS
        'SELECT * FROM %1$I.asset WHERE id = ANY (ids) ORDER BY id'$sql$, rival.column1, rival.column2);
    CONTINUE WHEN rival.column1 = 'on_demand';
    EXECUTE format('
      CREATE INDEX ON %1$I.attribute (asset_id);
      CREATE UNIQUE INDEX ON %1$I.asset (id);
      CREATE INDEX ON %1$I.asset (domain_id);
      CREATE UNIQUE INDEX ON %1$I.domain (id);
      CREATE UNIQUE INDEX ON %1$I.domain_day (domain_id, day)', rival.column1);
  END LOOP;
END $$;

-- The floors of COLD: the overview in one statement, with and without the table of latest results.
CREATE VIEW base.overview_with_latest AS
  SELECT domain_id, avg(score) AS score FROM base.asset JOIN (
    SELECT asset_no AS no, sum(attribute_weight * score) / sum(attribute_weight) AS score FROM (
      SELECT asset_no, attribute_weight, sum(weight * score) / sum(weight) AS score
      FROM base.latest GROUP BY asset_no, attribute_no, attribute_weight) attributes
    GROUP BY 1) assets USING (no)
  GROUP BY ROLLUP (domain_id) ORDER BY 1 NULLS FIRST;
CREATE VIEW base.overview_without_latest AS
  SELECT domain_id, avg(score) AS score FROM base.asset JOIN (
    SELECT asset_no AS no, sum(attribute_weight * score) / sum(attribute_weight) AS score FROM (
      SELECT asset_no, attribute_weight, sum(weight * score) / sum(weight) AS score
      FROM base.checks, LATERAL (
        SELECT 100 * passed::float8 / (passed + failed) AS score FROM base.result
        WHERE check_no = no ORDER BY at DESC LIMIT 1) newest
      GROUP BY asset_no, attribute_no, attribute_weight) attributes
    GROUP BY 1) assets USING (no)
  GROUP BY ROLLUP (domain_id) ORDER BY 1 NULLS FIRST;
