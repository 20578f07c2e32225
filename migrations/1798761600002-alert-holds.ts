import type { MigrationInterface, QueryRunner } from "typeorm";

export class AlertHolds1798761600002 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query("CREATE TABLE alert_hold (id text PRIMARY KEY, expires_at bigint NOT NULL)");
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query("DROP TABLE alert_hold");
  }
}
