import type { MigrationInterface, QueryRunner } from "typeorm";

export class IssueInbox1798761600006 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE issue ADD former_opened_at bigint;
      CREATE INDEX issue_newest ON issue ((-opened_at), asset_no, check_no);
      CREATE INDEX issue_newest_open ON issue ((-opened_at), asset_no, check_no) WHERE closed_at IS NULL`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP INDEX issue_newest, issue_newest_open;
      ALTER TABLE issue DROP former_opened_at`);
  }
}
