// The `report_*` views are public: they only ever gain columns, at their end. The others serve them.

const idPart = (name: string): string =>
  `replace(replace(replace(${name}, '%', '%25'), '#', '%23'), '@', '%40')`;
export const time = (instant: string): string =>
  `timestamptz 'epoch' + ${instant} * interval '1 millisecond'`;

const properties = (version: string): string => `coalesce(${version}.properties::jsonb, '{}') AS properties`;

const PASS_RATE = `coalesce(100 * coalesce(passed, 0)::double precision / nullif(coalesce(passed, 0) + coalesce(failed, 0)
  + coalesce(miscast, 0) + CASE WHEN skips_nulls THEN 0 ELSE coalesce(empty, 0) END, 0), result.pass_rate)`;

/**
 * `more` adds rows to the direct members.
 * An asset is in one datastore at most: the one that it was pinned to, or else the first by id.
 */
export const currentMembership = (more = ""): string => `WITH RECURSIVE listed AS (
      SELECT membership.asset_no, group_no, kind, id, row_number() OVER (
        PARTITION BY membership.asset_no, kind ORDER BY pinned DESC, lower(id) COLLATE "C") AS place
      FROM membership JOIN current_group ON no = group_no
      WHERE valid_to IS NULL AND EXISTS (
        SELECT FROM asset_version WHERE asset_no = membership.asset_no AND valid_to IS NULL AND NOT removed)
    ), held (asset_no, group_no, listed_by, path) AS (
      SELECT asset_no, group_no, id, ARRAY[group_no] FROM listed WHERE kind <> 'DATASTORE' OR place = 1 ${more}
      UNION ALL SELECT asset_no, parent.no, listed_by, path || parent.no
      FROM held JOIN current_group child ON child.no = group_no JOIN current_group parent ON parent.no = child.parent_no
      WHERE parent.no <> ALL (path))
    SELECT DISTINCT ON (asset_no, group_no) asset_no, group_no, cardinality(path) - 1 AS depth, listed_by
    FROM held ORDER BY asset_no, group_no, depth, lower(listed_by) COLLATE "C"`;

export const VIEWS = {
  check_type: `SELECT * FROM (VALUES
      ('not_null', 'COMPLETENESS', 'SCORED', false), ('unique', 'UNIQUENESS', 'SCORED', true),
      ('accepted_values', 'VALIDITY', 'SCORED', true), ('json_schema', 'VALIDITY', 'SCORED', true),
      ('pattern', 'CONFORMITY', 'SCORED', true), ('length', 'CONFORMITY', 'SCORED', true),
      ('data_type', 'CONFORMITY', 'SCORED', true), ('range', 'ACCURACY', 'SCORED', true),
      ('aggregate', 'ACCURACY', 'SCORED', true), ('precision', 'PRECISION', 'SCORED', true),
      ('relationship', 'CONSISTENCY', 'SCORED', true), ('reconciliation', 'CONSISTENCY', 'SCORED', true),
      ('freshness', 'TIMELINESS', 'MONITORED', false), ('row_count', 'VOLUMETRICS', 'MONITORED', false),
      ('schema', 'CONFORMITY', 'MONITORED', false), ('duplicate_rows', 'UNIQUENESS', 'MONITORED', false),
      ('model_run', 'TIMELINESS', 'OPERATIONAL', false), ('unit_test', 'UNCATEGORIZED', 'OPERATIONAL', false),
      ('statistic', 'UNCATEGORIZED', 'INFORMATIONAL', false), ('performance', 'UNCATEGORIZED', 'INFORMATIONAL', false),
      ('cost', 'UNCATEGORIZED', 'INFORMATIONAL', false)) known (type, dimension, role, skips_nulls)`,

  current_group: `SELECT no, kind, id, coalesce(name, id) AS name, owner, parent_no
    FROM asset_group JOIN group_version ON group_no = no AND valid_to IS NULL AND NOT removed`,

  current_membership: currentMembership(),

  // Of two equally near domains, the owner comes from the one above the first group, by id, that lists the asset.
  current_asset: `WITH inherited AS (
      SELECT DISTINCT ON (asset_no) asset_no, owner FROM current_membership JOIN current_group ON no = group_no
      WHERE kind = 'DOMAIN' AND owner IS NOT NULL ORDER BY asset_no, depth, lower(listed_by) COLLATE "C")
    SELECT no, id, coalesce(name, id) AS name, coalesce(kind, 'TABLE') AS kind,
           coalesce(version.owner, inherited.owner) AS owner, criticality, ${properties("version")}, removed
    FROM asset JOIN asset_version version ON version.asset_no = no AND valid_to IS NULL
    LEFT JOIN inherited ON inherited.asset_no = no`,

  current_attribute: `SELECT attribute.asset_no, attribute.no, asset.id AS asset_id, attribute.name,
           concat(${idPart("asset.id")}, '#' || ${idPart("parent.name")}, '#', ${idPart("attribute.name")}) AS id,
           ${idPart("asset.id")} || '#' || ${idPart("parent.name")} AS parent_id, own.data_type,
           coalesce(own.weight, 100) AS weight, coalesce(own.critical, false) AS critical, ${properties("own")},
           own.removed OR coalesce(above.removed, false) OR holder.removed AS removed
    FROM attribute JOIN asset ON asset.no = attribute.asset_no
    JOIN asset_version holder ON holder.asset_no = asset.no AND holder.valid_to IS NULL
    JOIN attribute_version own ON (own.asset_no, own.attribute_no) = (attribute.asset_no, attribute.no) AND own.valid_to IS NULL
    LEFT JOIN attribute parent ON (parent.asset_no, parent.no) = (attribute.asset_no, attribute.parent_no)
    LEFT JOIN attribute_version above
      ON (above.asset_no, above.attribute_no) = (parent.asset_no, parent.no) AND above.valid_to IS NULL`,

  current_check: `SELECT quality_check.asset_no, quality_check.no, asset.id AS asset_id, attribute.id AS attribute_id,
           coalesce(attribute.id, ${idPart("asset.id")}) || '@' || ${idPart("key")} AS id, key,
           coalesce(own.name, key) AS name, coalesce(own.type, key) AS type, source,
           coalesce(own.dimension, check_type.dimension, 'UNCATEGORIZED') AS dimension,
           coalesce(own.role, check_type.role, 'SCORED') AS role,
           CASE WHEN holder.removed OR attribute.removed THEN 'RETIRED' ELSE coalesce(state, 'ACTIVE') END AS state,
           coalesce(own.weight, 100) AS weight, coalesce(threshold, 100) AS threshold, group_by, skips_nulls,
           ${properties("own")}
    FROM quality_check JOIN asset ON asset.no = quality_check.asset_no
    JOIN asset_version holder ON holder.asset_no = asset.no AND holder.valid_to IS NULL
    JOIN check_version own ON (own.asset_no, own.check_no) = (quality_check.asset_no, quality_check.no) AND own.valid_to IS NULL
    LEFT JOIN current_attribute attribute ON (attribute.asset_no, attribute.no) = (quality_check.asset_no, quality_check.attribute_no)
    LEFT JOIN check_type ON check_type.type = lower(coalesce(own.type, key))`,

  // A result with counts and no outcome is judged by the type and threshold that its check had at the time.
  judged_result: `SELECT result.asset_no, result.check_no, at, CASE WHEN segmented THEN segment END AS segment, run_no,
           coalesce(outcome, CASE WHEN rate + 1e-11 >= coalesce(threshold, 100) THEN 'PASS'
                                  WHEN rate IS NOT NULL THEN 'FAIL' END) AS outcome,
           pass_rate, passed, failed, miscast, empty, ignored, unevaluable, value, message
    FROM result JOIN quality_check ON (quality_check.asset_no, quality_check.no) = (result.asset_no, result.check_no)
    LEFT JOIN check_version version ON (version.asset_no, version.check_no) = (result.asset_no, result.check_no)
      AND valid_from <= at AND (valid_to IS NULL OR at < valid_to)
    LEFT JOIN check_type ON check_type.type = lower(coalesce(version.type, key))
    CROSS JOIN LATERAL (SELECT ${PASS_RATE} AS rate) judged
    WHERE NOT superseded`,

  report_assets: `SELECT id, name, kind, owner, criticality AS declared_criticality, properties, removed
    FROM current_asset`,

  report_attributes: `SELECT id, asset_id, parent_id, name, data_type, weight, critical, properties, removed
    FROM current_attribute`,

  report_checks: `SELECT id, asset_id, attribute_id, key, name, type, source, dimension, role, state, weight, threshold,
           group_by, properties, worst.outcome AS latest_outcome, ${time("newest.at")} AS latest_at
    FROM current_check own
    CROSS JOIN LATERAL (
      SELECT max(at) AS at FROM result WHERE (asset_no, check_no) = (own.asset_no, own.no) AND NOT superseded) newest
    LEFT JOIN LATERAL (
      SELECT outcome FROM judged_result WHERE (asset_no, check_no, at) = (own.asset_no, own.no, newest.at)
      ORDER BY array_position(ARRAY['ERROR', 'FAIL', 'WARN', 'SKIPPED', 'PASS'], outcome) LIMIT 1) worst ON true`,

  report_results: `SELECT own.id AS check_id, asset_id, attribute_id, ${time("result.at")} AS at, segment, run.id AS run_id,
           run.source, outcome, ${PASS_RATE} AS pass_rate,
           passed, failed, miscast, empty, ignored, unevaluable, value, message
    FROM judged_result result JOIN run ON run.no = run_no
    JOIN current_check own ON (own.asset_no, own.no) = (result.asset_no, result.check_no)`,

  report_issues: `SELECT own.id || '@' || to_char((${time("opened_at")}) AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"') AS id,
           own.id AS check_id, asset_id, ${time("opened_at")} AS opened_at, ${time("closed_at")} AS closed_at, status,
           coalesce(assignee, asset.owner) AS assignee, note
    FROM issue JOIN current_check own ON (own.asset_no, own.no) = (issue.asset_no, issue.check_no)
    JOIN current_asset asset ON asset.no = issue.asset_no WHERE NOT draft`,

  report_memberships: `SELECT kind AS group_kind, current_group.id AS group_id, name AS group_name, owner AS group_owner,
           asset_id, attribute_id, direct
    FROM current_group JOIN (
      SELECT group_no, id AS asset_id, NULL AS attribute_id, depth = 0 AS direct
      FROM current_membership JOIN asset ON no = asset_no
      UNION ALL SELECT group_no, asset_id, id, true
      FROM attribute_membership listed
      JOIN current_attribute attribute ON (attribute.asset_no, attribute.no) = (listed.asset_no, listed.attribute_no)
      WHERE valid_to IS NULL AND NOT removed
    ) member ON group_no = no`,
};

export const CREATE_VIEWS = Object.entries(VIEWS)
  .map(([name, query]) => `CREATE VIEW ${name} AS ${query}`)
  .join(";\n");

export const DROP_VIEWS = `DROP VIEW ${Object.keys(VIEWS).join(", ")}`;
