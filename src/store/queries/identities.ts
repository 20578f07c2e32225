import type { Result } from "../../model/facts.js";
import type { Dimension } from "../../model/vocabulary.js";
import type { Sql } from "../sql.js";
import { forEach } from "./for-each.js";
import { CHECK_COLUMNS, type CheckRef, forEachResult, OF_CHECK } from "./result-lists.js";

/** What a result said, beside its key, about which check it belongs to. */
export interface ResultIdentity {
  fingerprint: string | null;
  origin: string | null;
  toolId: string | null;
  checkAliases: string[];
  suite: string | null;
  batches: string[];
  type: string | null;
  dimension: Dimension | null;
  groupBy: string | null;
}

/** The run's listing of the asset names each suite in a field of the fingerprint, as `suiteField` spells it. */
const SUITE = `(
  SELECT min((substr(field, length('suite:') + 1)::json ->> 0) COLLATE "C")
  FROM source_value, json_object_keys(body -> ('~' || result.fingerprint_no)) field
  WHERE entry_no = result.asset_no AND field LIKE 'suite:%' AND digest = ANY (ARRAY(
    SELECT digest FROM partial_listing WHERE (run_no, entry_no) = (result.run_no, result.asset_no)
    UNION ALL (
      SELECT digest FROM run JOIN complete_listing listing ON listing.source = coalesce(run.source, '')
      WHERE run.no = result.run_no AND entry_no = result.asset_no
        AND (valid_from, run_key COLLATE "C") <= (complete_at, run.key)
      ORDER BY valid_from DESC, run_key COLLATE "C" DESC LIMIT 1))))`;

export function identitiesOfResults(sql: Sql, results: readonly Result[]): Promise<ResultIdentity[]> {
  return forEachResult(
    sql,
    results,
    `(SELECT json_build_object(
        'fingerprint', text, 'origin', origin, 'toolId', tool_ids[cardinality(tool_ids)],
        'checkAliases', coalesce(keys[2:], '{}'), 'suite', ${SUITE},
        'batches', ARRAY(SELECT batch ->> 'batch' FROM json_array_elements(batches) batch),
        'type', result.type, 'dimension', dimension, 'groupBy', group_by)
      FROM (SELECT) one LEFT JOIN fingerprint ON (fingerprint.asset_no, no) = (result.asset_no, fingerprint_no))`,
  );
}

export interface CheckFingerprint {
  text: string;
  origin: string | null;
  aliases: string[];
}

/** The fingerprints that each check has had. That of its newest result is first. */
export function fingerprintsOfChecks(sql: Sql, checks: readonly CheckRef[]): Promise<CheckFingerprint[][]> {
  return forEach(
    sql,
    checks,
    CHECK_COLUMNS,
    `SELECT coalesce(json_agg(json_build_object('text', text, 'origin', origin, 'aliases', keys[2:])
       ORDER BY no = (SELECT fingerprint_no FROM ${OF_CHECK} ORDER BY at DESC LIMIT 1) DESC, no DESC), '[]')
     FROM fingerprint WHERE asset_no = wanted."assetNo" AND no IN (
       SELECT fingerprint_no FROM fingerprint_check WHERE (asset_no, check_no) = (wanted."assetNo", wanted."checkNo"))`,
  );
}
