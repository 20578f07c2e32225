import type { MigrationInterface, QueryRunner } from "typeorm";

export class ConfidenceAndTargets1798761600003 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE asset_version ADD usage bigint, ADD stale_after_hours integer, ADD target double precision;
      ALTER TABLE group_version ADD target double precision;
      ALTER TABLE settings_version
        ADD stale_after_hours integer, ADD min_confidence double precision, ADD target double precision`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE asset_version DROP usage, DROP stale_after_hours, DROP target;
      ALTER TABLE group_version DROP target;
      ALTER TABLE settings_version DROP stale_after_hours, DROP min_confidence, DROP target`);
  }
}
