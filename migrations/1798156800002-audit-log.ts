import type { MigrationInterface, QueryRunner } from "typeorm";

export class AuditLog1798156800002 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE audit (
        at bigint NOT NULL,
        position integer NOT NULL,
        effective_at bigint NOT NULL,
        caller text,
        action text NOT NULL,
        entry_no integer,
        column_no integer,
        attribute_no integer,
        check_no integer,
        reaches integer[],
        before json,
        after json,
        PRIMARY KEY (at, position)
      );
      CREATE INDEX audit_entry ON audit (entry_no, at, position);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query("DROP TABLE audit");
  }
}
