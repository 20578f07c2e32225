import type { MigrationInterface, QueryRunner } from "typeorm";

export class CheckDefinitions1798761600008 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE check_definition (
        asset_no integer NOT NULL REFERENCES asset (no) DEFERRABLE INITIALLY DEFERRED,
        digest text COLLATE "C" NOT NULL,
        definition json,
        failing_rows_query text,
        PRIMARY KEY (asset_no, digest)
      );
      ALTER TABLE result ADD COLUMN definition_digest text COLLATE "C";
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query("ALTER TABLE result DROP COLUMN definition_digest; DROP TABLE check_definition");
  }
}
