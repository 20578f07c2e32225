import type { MigrationInterface, QueryRunner } from "typeorm";
import { time, VIEWS } from "./catalog-as-rows/views.js";

/** As in the API, the present is the clock's time, or that of the newest write or fact if that is later. */
const NOW =
  "(SELECT greatest(newest_at, (extract(epoch FROM statement_timestamp()) * 1000)::bigint) FROM state)";

export class CheckMutes1798761600004 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // Replacing the view, unlike dropping it, keeps its grants.
    await runner.query(`
      CREATE TABLE check_mute (
        asset_no integer NOT NULL,
        check_no integer NOT NULL,
        since bigint NOT NULL,
        until bigint NOT NULL,
        reason text NOT NULL,
        muted_by text,
        planned_until bigint NOT NULL,
        ended_by text,
        PRIMARY KEY (asset_no, check_no, since),
        FOREIGN KEY (asset_no, check_no) REFERENCES quality_check (asset_no, no) DEFERRABLE INITIALLY DEFERRED
      );
      CREATE OR REPLACE VIEW report_checks AS
      SELECT id, asset_id, attribute_id, key, name, type, source, dimension, role, state, weight, threshold,
             group_by, properties, worst.outcome AS latest_outcome, ${time("newest.at")} AS latest_at,
             ${time("mute.since")} AS muted_since, ${time("mute.until")} AS muted_until,
             mute.reason AS mute_reason, mute.muted_by
      FROM current_check own
      CROSS JOIN LATERAL (
        SELECT max(at) AS at FROM result WHERE (asset_no, check_no) = (own.asset_no, own.no) AND NOT superseded) newest
      LEFT JOIN LATERAL (
        SELECT outcome FROM judged_result WHERE (asset_no, check_no, at) = (own.asset_no, own.no, newest.at)
        ORDER BY array_position(ARRAY['ERROR', 'FAIL', 'WARN', 'SKIPPED', 'PASS'], outcome) LIMIT 1) worst ON true
      LEFT JOIN check_mute mute ON (mute.asset_no, mute.check_no) = (own.asset_no, own.no)
        AND int8range(mute.since, mute.until) @> ${NOW}`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP VIEW report_checks;
      DROP TABLE check_mute;
      CREATE VIEW report_checks AS ${VIEWS.report_checks}`);
  }
}
