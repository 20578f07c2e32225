import type { MigrationInterface, QueryRunner } from "typeorm";

export class RunState1798761600001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE run_state (
        key text PRIMARY KEY,
        run_no integer NOT NULL REFERENCES run (no) DEFERRABLE INITIALLY DEFERRED,
        state text NOT NULL,
        updated_at bigint NOT NULL
      );
      CREATE INDEX run_state_run ON run_state (run_no);
      CREATE INDEX run_state_updated ON run_state (updated_at);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query("DROP TABLE run_state");
  }
}
