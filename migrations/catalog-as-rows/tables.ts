export const DIMENSIONS = [
  "COMPLETENESS",
  "COVERAGE",
  "CONFORMITY",
  "PRECISION",
  "ACCURACY",
  "CONSISTENCY",
  "TIMELINESS",
  "VOLUMETRICS",
];

const RANGE = "valid_from bigint NOT NULL, valid_to bigint";
const VERSION = `${RANGE}, removed boolean NOT NULL`;
const DIMENSIONAL = `decay_days integer, ${DIMENSIONS.map((name) => `weight_${name} double precision`).join(", ")}`;

const TABLES = {
  catalog_entry: `no integer PRIMARY KEY, kind text NOT NULL, revision bigint NOT NULL,
    catalog_revision bigint NOT NULL, founded_at bigint, mentioned_at bigint, sources text[] NOT NULL,
    current_sources text[] NOT NULL, last_observed_change bigint NOT NULL, repeated_digests text[] NOT NULL`,
  declaration: `entry_no integer, item text, ${RANGE}, fields json NOT NULL, PRIMARY KEY (entry_no, item, valid_from)`,
  alias: `entry_no integer, position integer, attribute_no integer, alias text NOT NULL, revision bigint NOT NULL,
    left_by text, tool_id text, until bigint, PRIMARY KEY (entry_no, position)`,

  asset: "no integer PRIMARY KEY, id text NOT NULL",
  asset_version: `asset_no integer, ${VERSION}, name text, kind text, aliases text[], owner text,
    criticality double precision, properties json, ${DIMENSIONAL}, PRIMARY KEY (asset_no, valid_from)`,
  lineage_edge: `asset_no integer, upstream_no integer, ${RANGE}, PRIMARY KEY (asset_no, upstream_no, valid_from)`,
  asset_read_model:
    "no integer PRIMARY KEY, contents json NOT NULL, check_count integer NOT NULL, latest json",

  attribute: `asset_no integer, no integer, name text NOT NULL, parent_no integer, mentioned_at bigint,
    former_names text[], PRIMARY KEY (asset_no, no)`,
  attribute_version: `asset_no integer, attribute_no integer, ${VERSION}, data_type text, weight double precision,
    critical boolean, aliases text[], properties json, PRIMARY KEY (asset_no, attribute_no, valid_from)`,

  quality_check: `asset_no integer, no integer, key text NOT NULL, attribute_no integer,
    starts_as_draft boolean NOT NULL, PRIMARY KEY (asset_no, no)`,
  check_version: `asset_no integer, check_no integer, ${RANGE}, name text, type text, source text, dimension text,
    role text, state text, weight double precision, threshold double precision, group_by text, properties json,
    PRIMARY KEY (asset_no, check_no, valid_from)`,
  checked_asset: `asset_no integer, check_no integer, other_no integer, ${RANGE},
    PRIMARY KEY (asset_no, check_no, other_no, valid_from)`,
  fingerprint: `asset_no integer, no integer, attribute_no integer, text text NOT NULL, origin text, type text NOT NULL,
    name text, keys text[] NOT NULL, tool_ids text[] NOT NULL, own_checks integer[] NOT NULL, PRIMARY KEY (asset_no, no)`,
  fingerprint_check: `asset_no integer, fingerprint_no integer, check_no integer NOT NULL, ${RANGE},
    PRIMARY KEY (asset_no, fingerprint_no, valid_from)`,

  asset_group: "no integer PRIMARY KEY, kind text NOT NULL, id text NOT NULL",
  group_version: `group_no integer, ${VERSION}, name text, owner text, parent_no integer, weight_modifier integer,
    properties json, ${DIMENSIONAL}, PRIMARY KEY (group_no, valid_from)`,
  membership: `group_no integer, asset_no integer, pinned boolean NOT NULL, ${RANGE},
    PRIMARY KEY (group_no, asset_no, valid_from)`,
  attribute_membership: `group_no integer, asset_no integer, attribute_no integer, ${RANGE},
    PRIMARY KEY (group_no, asset_no, attribute_no, valid_from)`,

  pipeline: "no integer PRIMARY KEY, id text NOT NULL",
  pipeline_version: `pipeline_no integer, ${VERSION}, name text, aliases text[], profile text,
    interval_seconds integer, failure_window integer, failed_run_cap double precision,
    max_variation double precision, PRIMARY KEY (pipeline_no, valid_from)`,
  pipeline_asset: `pipeline_no integer, side text, asset_no integer, ${RANGE},
    PRIMARY KEY (pipeline_no, side, asset_no, valid_from)`,

  alert_rule: "no integer PRIMARY KEY, id text NOT NULL",
  alert_rule_version: `rule_no integer, ${VERSION}, condition text NOT NULL, subject_kind text NOT NULL,
    subject_id text NOT NULL, each_asset boolean, model text, threshold double precision, channel text,
    PRIMARY KEY (rule_no, valid_from)`,
  definition: "no integer PRIMARY KEY, id text NOT NULL",
  definition_version: `definition_no integer, ${VERSION}, measures json, PRIMARY KEY (definition_no, valid_from)`,
  settings_version: `entry_no integer, ${VERSION}, default_model text, warn_score double precision,
    count_ignored_rows boolean, time_zone text, max_result_age_days integer, new_checks text, propagation text,
    green_from double precision, amber_from double precision, ${DIMENSIONAL}, same_origins json,
    ignore_origins text[], PRIMARY KEY (entry_no, valid_from)`,

  source_value: `entry_no integer, digest text COLLATE "C", kind text NOT NULL, source text NOT NULL,
    body json NOT NULL, first_at bigint, last_at bigint, PRIMARY KEY (entry_no, digest)`,
  complete_listing: `entry_no integer, source text, ${RANGE}, run_key text, digest text COLLATE "C",
    PRIMARY KEY (entry_no, source, valid_from, run_key)`,
  partial_listing: `run_no integer, entry_no integer, at bigint, digest text COLLATE "C" NOT NULL,
    PRIMARY KEY (run_no, entry_no, at)`,
};

export const CREATE_TABLES = `
  ${Object.entries(TABLES)
    .map(([table, columns]) => `CREATE TABLE ${table} (${columns});`)
    .join("\n")}
  CREATE INDEX catalog_entry_revision ON catalog_entry (revision);
  CREATE INDEX asset_group_kind ON asset_group (kind);
  CREATE INDEX membership_asset ON membership (asset_no);
  CREATE INDEX partial_listing_value ON partial_listing (entry_no, digest, at);
  CREATE INDEX issue_closed_at ON issue (asset_no, closed_at);
  CREATE INDEX pipeline_report_at ON pipeline_report (pipeline_no, at);
  DROP INDEX run_complete;
  CREATE INDEX run_complete ON run (coalesce(source, ''), complete_at) WHERE complete_at IS NOT NULL`;

/** By table: for each list of columns, what it refers to. */
const REFERENCES: Record<string, Record<string, string>> = {
  declaration: { entry_no: "catalog_entry" },
  alias: { entry_no: "catalog_entry", "entry_no, attribute_no": "attribute" },
  asset: { no: "catalog_entry" },
  asset_version: { asset_no: "asset" },
  lineage_edge: { asset_no: "asset", upstream_no: "asset" },
  asset_read_model: { no: "asset" },
  attribute: { asset_no: "asset", "asset_no, parent_no": "attribute" },
  attribute_version: { "asset_no, attribute_no": "attribute" },
  quality_check: { asset_no: "asset", "asset_no, attribute_no": "attribute" },
  check_version: { "asset_no, check_no": "quality_check" },
  checked_asset: { "asset_no, check_no": "quality_check", other_no: "asset" },
  fingerprint: { asset_no: "asset", "asset_no, attribute_no": "attribute" },
  fingerprint_check: { "asset_no, fingerprint_no": "fingerprint", "asset_no, check_no": "quality_check" },
  asset_group: { no: "catalog_entry" },
  group_version: { group_no: "asset_group", parent_no: "asset_group" },
  membership: { group_no: "asset_group", asset_no: "asset" },
  attribute_membership: { group_no: "asset_group", "asset_no, attribute_no": "attribute" },
  pipeline: { no: "catalog_entry" },
  pipeline_version: { pipeline_no: "pipeline" },
  pipeline_asset: { pipeline_no: "pipeline", asset_no: "asset" },
  alert_rule: { no: "catalog_entry" },
  alert_rule_version: { rule_no: "alert_rule" },
  definition: { no: "catalog_entry" },
  definition_version: { definition_no: "definition" },
  settings_version: { entry_no: "catalog_entry" },
  source_value: { entry_no: "catalog_entry" },
  complete_listing: { "entry_no, digest": "source_value", run_key: "run (key)" },
  partial_listing: { "entry_no, digest": "source_value", run_no: "run" },
  run_span: { run_no: "run", entry_no: "catalog_entry" },
  profile: { "asset_no, attribute_no": "attribute", run_no: "run" },
  pipeline_report: { pipeline_no: "pipeline", run_no: "run" },
  pipeline_run: { pipeline_no: "pipeline" },
  issue: { "asset_no, check_no": "quality_check" },
  triage: { "asset_no, check_no": "quality_check" },
};

/** Added once the rows are in, when PostgreSQL can check each key with one join. */
export const FOREIGN_KEYS = `
  ANALYZE ${Object.keys(TABLES).join(", ")};
  ${Object.entries(REFERENCES)
    .flatMap(([table, keys]) =>
      Object.entries(keys).map(
        ([columns, target]) =>
          `ALTER TABLE ${table} ADD FOREIGN KEY (${columns}) REFERENCES ${target} DEFERRABLE INITIALLY DEFERRED`,
      ),
    )
    .join(";\n")}`;

export const DROP_NEW_TABLES = `
  DROP TABLE ${Object.keys(TABLES).join(", ")} CASCADE;
  ${["run_span", "profile", "pipeline_report"].map((table) => `ALTER TABLE ${table} DROP CONSTRAINT ${table}_run_no_fkey;`).join("\n")}
  DROP INDEX issue_closed_at, pipeline_report_at, run_complete`;

export const RECREATE_OLD_TABLES = `
  CREATE INDEX run_complete ON run (source) WHERE complete_at IS NOT NULL;
  CREATE TABLE entry (
    no integer PRIMARY KEY, kind text NOT NULL, id text NOT NULL, revision bigint NOT NULL,
    catalog_revision bigint NOT NULL, head json NOT NULL, contents json NOT NULL, check_count integer NOT NULL,
    ledger json NOT NULL, latest json);
  CREATE INDEX entry_revision ON entry (revision);
  CREATE TABLE observation (
    entry_no integer NOT NULL, run_no integer NOT NULL, at bigint NOT NULL, digest text NOT NULL,
    PRIMARY KEY (entry_no, run_no, at));
  CREATE INDEX observation_run ON observation (run_no);
  CREATE TABLE description (digest text PRIMARY KEY, body json NOT NULL)`;
