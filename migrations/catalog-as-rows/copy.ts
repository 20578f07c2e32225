import { DIMENSIONS } from "./tables.js";

// An old entry holds its own versions in `head`, those of its attributes and checks in `contents`, and what was
// declared in `ledger`. An attribute's or a check's number is its place in the list.

const GROUP_KINDS = "'DOMAIN', 'DATA_PRODUCT', 'TAG', 'APPLICATION', 'DATASTORE', 'TERM'";

/** The versions in a JSON list, each with its `fields` and the range of time in which it holds. */
function versionsIn(list: string): string {
  return `LATERAL (
    SELECT fields, (fields ->> 'from')::bigint AS valid_from,
           lead((fields ->> 'from')::bigint) OVER (ORDER BY place) AS valid_to
    FROM json_array_elements(${list}) WITH ORDINALITY listed (fields, place)) version`;
}

function itemsIn(list: "attributes" | "checks"): string {
  return `entry, LATERAL (
    SELECT body, place::integer - 1 AS no
    FROM json_array_elements(contents -> '${list}') WITH ORDINALITY listed (body, place)) item`;
}

const entryVersions = (kinds: string): string =>
  `entry, ${versionsIn("head -> 'versions'")} WHERE kind IN (${kinds})`;
const itemVersions = (list: "attributes" | "checks"): string =>
  `${itemsIn(list)}, ${versionsIn("body -> 'versions'")}`;

const text = (name: string): string => `fields ->> '${name}'`;
const float = (name: string): string => `(${text(name)})::double precision`;
const integer = (name: string): string => `(${text(name)})::integer`;
const boolean = (name: string): string => `(${text(name)})::boolean`;
const texts = (list: string): string => `ARRAY(SELECT json_array_elements_text(${list}))`;

const VERSION = `valid_from, valid_to, coalesce(${boolean("removed")}, false)`;
const ALIASES = `CASE WHEN fields -> 'aliases' IS NOT NULL THEN ${texts("fields -> 'aliases'")} END`;
const PROPERTIES = "fields -> 'properties'";
const DIMENSIONAL = [
  integer("decayDays"),
  ...DIMENSIONS.map((name) => `(fields -> 'dimensionWeights' ->> '${name}')::double precision`),
].join(", ");

/** One row for each unbroken range of versions whose list `field` has a member. `columns` may read that `member`. */
function copyLinks(table: string, versions: string, field: string, columns: Record<string, string>): string {
  const names = Object.keys(columns).join(", ");
  const values = Object.entries(columns).map(([name, value]) => `${value} AS ${name}`);
  return `
    INSERT INTO ${table} (${names}, valid_from, valid_to)
    SELECT ${names}, min(valid_from), CASE WHEN every(valid_to IS NOT NULL) THEN max(valid_to) END FROM (
      SELECT *, count(*) FILTER (WHERE is_start) OVER (PARTITION BY ${names} ORDER BY valid_from) AS stretch FROM (
        SELECT *, valid_from IS DISTINCT FROM lag(valid_to) OVER (PARTITION BY ${names} ORDER BY valid_from) AS is_start
        FROM (
          SELECT DISTINCT ${values.join(", ")}, valid_from, valid_to
          FROM (${versions}) version, json_array_elements_text(fields -> '${field}') member) link) marked) numbered
    GROUP BY ${names}, stretch`;
}

const versionsOf = (kinds: string): string => `SELECT entry.no, version.* FROM ${entryVersions(kinds)}`;

const ENTRIES = `
  INSERT INTO catalog_entry
  SELECT no, kind, revision, catalog_revision, (ledger ->> 'foundedAt')::bigint, (ledger -> 'mentioned' ->> '')::bigint,
         ${texts("head -> 'sources'")},
         ARRAY(SELECT DISTINCT substr(claim ->> 0, strpos(claim ->> 0, ':') + 1)
               FROM json_array_elements(ledger -> 'observed' -> 'claims' -> '' -> 'present') claim),
         (ledger -> 'observed' ->> 'settledAt')::bigint, '{}'
  FROM entry;

  INSERT INTO declaration
  SELECT no, item, valid_from, valid_to,
         (SELECT coalesce(json_object_agg(key, value), '{}') FROM json_each(fields) WHERE key <> 'from')
  FROM entry, json_each(ledger -> 'declared') declared (item, versions), ${versionsIn("versions")};

  INSERT INTO alias
  SELECT no, place - 1, (held ->> 'attribute')::integer, held ->> 'alias', (held ->> 'revision')::bigint
  FROM entry, json_array_elements(head -> 'aliases') WITH ORDINALITY listed (held, place)`;

const ASSETS = `
  INSERT INTO asset SELECT no, id FROM entry WHERE kind = 'ASSET';
  INSERT INTO asset_read_model SELECT no, contents, check_count, latest FROM entry WHERE kind = 'ASSET';
  INSERT INTO asset_version
  SELECT no, ${VERSION}, ${text("name")}, ${text("kind")}, ${ALIASES}, ${text("owner")}, ${float("criticality")},
         ${PROPERTIES}, ${DIMENSIONAL}
  FROM ${entryVersions("'ASSET'")};
  ${copyLinks("lineage_edge", versionsOf("'ASSET'"), "upstream", { asset_no: "no", upstream_no: "member::integer" })}`;

/** A ledger is parsed once for its entry here, and not once for each of the entry's items. */
const marksIn = (list: "mentioned" | "drafts", prefix: "#" | "@"): string => `(
  SELECT no AS entry_no, substr(key, 2)::integer AS item_no, value
  FROM entry, json_each_text(ledger -> '${list}') WHERE key LIKE '${prefix}%') mark`;

const ATTRIBUTES = `
  INSERT INTO attribute SELECT entry.no, item.no, body ->> 'name', (body ->> 'parent')::integer FROM ${itemsIn("attributes")};
  UPDATE attribute SET mentioned_at = value::bigint FROM ${marksIn("mentioned", "#")}
  WHERE (asset_no, no) = (entry_no, item_no);
  INSERT INTO attribute_version
  SELECT entry.no, item.no, ${VERSION}, ${text("dataType")}, ${float("weight")}, ${boolean("critical")}, ${ALIASES}, ${PROPERTIES}
  FROM ${itemVersions("attributes")}`;

const CHECKS = `
  INSERT INTO quality_check
  SELECT entry.no, item.no, body ->> 'key', (body ->> 'attribute')::integer, false FROM ${itemsIn("checks")};
  UPDATE quality_check SET starts_as_draft = true FROM ${marksIn("drafts", "@")} WHERE (asset_no, no) = (entry_no, item_no);
  INSERT INTO check_version
  SELECT entry.no, item.no, valid_from, valid_to, ${["name", "type", "source", "dimension", "role", "state"].map(text).join(", ")},
         ${float("weight")}, ${float("threshold")}, ${text("groupBy")}, ${PROPERTIES}
  FROM ${itemVersions("checks")};
  ${copyLinks(
    "checked_asset",
    `SELECT entry.no, item.no AS item_no, version.* FROM ${itemVersions("checks")}`,
    "alsoChecks",
    { asset_no: "no", check_no: "item_no", other_no: "member::integer" },
  )}`;

const GROUP_VERSIONS = `SELECT entry.no, version.*, ${texts("fields -> 'declaredAssets'")} AS pinned_assets
  FROM ${entryVersions(GROUP_KINDS)} OFFSET 0`;

const GROUPS = `
  INSERT INTO asset_group SELECT no, kind, id FROM entry WHERE kind IN (${GROUP_KINDS});
  INSERT INTO group_version
  SELECT no, ${VERSION}, ${text("name")}, ${text("owner")}, ${integer("parent")}, ${integer("weightModifier")},
         ${PROPERTIES}, ${DIMENSIONAL}
  FROM ${entryVersions(GROUP_KINDS)};
  ${copyLinks("membership", GROUP_VERSIONS, "assets", {
    group_no: "no",
    asset_no: "member::integer",
    pinned: "member = ANY (pinned_assets)",
  })};
  ${copyLinks("attribute_membership", versionsOf(GROUP_KINDS), "attributes", {
    group_no: "no",
    asset_no: "split_part(member, '#', 1)::integer",
    attribute_no: "split_part(member, '#', 2)::integer",
  })}`;

const PIPELINES = `
  INSERT INTO pipeline SELECT no, id FROM entry WHERE kind = 'PIPELINE';
  INSERT INTO pipeline_version
  SELECT no, ${VERSION}, ${text("name")}, ${ALIASES}, ${text("profile")}, ${integer("intervalSeconds")},
         ${integer("failureWindow")}, ${float("failedRunCap")}, ${float("maxVariation")}
  FROM ${entryVersions("'PIPELINE'")};
  ${["inputs", "outputs"]
    .map((side) =>
      copyLinks("pipeline_asset", versionsOf("'PIPELINE'"), side, {
        pipeline_no: "no",
        side: `'${side}'::text`,
        asset_no: "member::integer",
      }),
    )
    .join(";")}`;

const RULES = `
  INSERT INTO alert_rule SELECT no, id FROM entry WHERE kind = 'ALERT_RULE';
  INSERT INTO alert_rule_version
  SELECT no, ${VERSION}, ${text("condition")}, fields -> 'subject' ->> 'kind', fields -> 'subject' ->> 'id',
         ${boolean("eachAsset")}, ${text("model")}, ${float("threshold")}, ${text("channel")}
  FROM ${entryVersions("'ALERT_RULE'")};
  INSERT INTO definition SELECT no, id FROM entry WHERE kind = 'DEFINITION';
  INSERT INTO definition_version SELECT no, ${VERSION}, fields -> 'measures' FROM ${entryVersions("'DEFINITION'")};
  INSERT INTO settings_version
  SELECT no, ${VERSION}, ${text("defaultModel")}, ${float("warnScore")}, ${boolean("countIgnoredRows")},
         ${text("timeZone")}, ${integer("maxResultAgeDays")}, ${text("newChecks")}, ${text("propagation")},
         ${float("greenFrom")}, ${float("amberFrom")}, ${DIMENSIONAL}
  FROM ${entryVersions("'SETTINGS'")}`;

const digestOf = (kind: string, body: string): string =>
  `encode(sha256(convert_to(${kind} || chr(10) || source || chr(10) || ${body}::text, 'UTF8')), 'base64')`;

const LISTINGS = `
  CREATE VIEW old_listing AS
  SELECT observation.*, coalesce(source, '') AS source,
         CASE WHEN observation.at = complete_at THEN 'COMPLETE' ELSE 'PARTIAL' END AS kind
  FROM observation JOIN run ON run.no = run_no;

  CREATE TABLE new_digest AS
  SELECT said.*, ${digestOf("kind", "body")} AS new_digest
  FROM (SELECT DISTINCT entry_no, kind, source, digest FROM old_listing) said JOIN description USING (digest);
  ANALYZE new_digest;

  INSERT INTO source_value SELECT entry_no, new_digest, kind, source, body FROM new_digest JOIN description USING (digest);

  INSERT INTO partial_listing
  SELECT run_no, entry_no, at, new_digest FROM old_listing JOIN new_digest USING (entry_no, kind, source, digest)
  WHERE kind = 'PARTIAL';

  INSERT INTO complete_listing
  SELECT entry_no, source, complete_at, lead(complete_at) OVER (PARTITION BY entry_no, source ORDER BY complete_at, key COLLATE "C"),
         key, new_digest
  FROM (
    SELECT known.entry_no, known.source, complete_at, key, digest, 'COMPLETE' AS kind, digest IS DISTINCT FROM
             lag(digest) OVER (PARTITION BY known.entry_no, known.source ORDER BY complete_at, key COLLATE "C") AS is_change
    FROM (SELECT DISTINCT entry_no, source FROM new_digest WHERE kind = 'COMPLETE') known
    JOIN run ON coalesce(run.source, '') = known.source AND complete_at IS NOT NULL
    LEFT JOIN observation ON (observation.entry_no, run_no, observation.at) = (known.entry_no, run.no, complete_at)) said
  LEFT JOIN new_digest USING (entry_no, kind, source, digest) WHERE is_change;

  DROP VIEW old_listing;
  DROP TABLE new_digest`;

const FACTS = `
  INSERT INTO source_value
  SELECT entry_no, ${digestOf("'FACTS'", "body")}, 'FACTS', source, body, first_at, last_at FROM (
    SELECT entry_no, source, json_agg(json_build_array(check_no, attribute_no, type, dimension, group_by)) AS body,
           min(first_at) AS first_at, max(last_at) AS last_at
    FROM (
      SELECT entry_no, coalesce(source, '') AS source, check_no, attribute_no, type, dimension, group_by,
             min(fact.at) AS first_at, max(fact.at) AS last_at
      FROM (
        SELECT asset_no AS entry_no, run_no, at, check_no, NULL::integer AS attribute_no, type, dimension, group_by FROM result
        UNION ALL SELECT asset_no, run_no, at, NULL, attribute_no, NULL, NULL, NULL FROM profile
        UNION ALL SELECT pipeline_no, run_no, at, NULL, NULL, NULL, NULL, NULL FROM pipeline_report) fact
      JOIN run ON run.no = run_no GROUP BY 1, 2, 3, 4, 5, 6, 7) subject
    GROUP BY entry_no, source) said`;

/** By what a person waiting for them is told. */
export const COPY_STEPS = {
  "copying declarations and aliases": ENTRIES,
  "copying assets": ASSETS,
  "copying attributes": ATTRIBUTES,
  "copying checks": CHECKS,
  "copying groups, pipelines, rules and settings": [GROUPS, PIPELINES, RULES].join(";"),
  "merging repeated observations": LISTINGS,
  "reading which source reported which check": FACTS,
};
