import type { MigrationInterface, QueryRunner } from "typeorm";

interface AuditedTriage {
  at: string;
  position: number;
  issue: string;
}

/** Until now only the audit log said when an issue was triaged, and by whom. */
async function copyAuditedTriage(runner: QueryRunner): Promise<void> {
  const audited = (await runner.query(
    "SELECT at::text, position, after ->> 'issue' AS issue FROM audit WHERE action = 'ISSUE_TRIAGED'",
  )) as AuditedTriage[];
  // PostgreSQL rounds fractions and refuses some offsets that an issue's id may have.
  const moments = audited.map(({ at, position, issue }) => ({
    at,
    position,
    moment: Date.parse(issue.slice(issue.lastIndexOf("@") + 1).toUpperCase()),
  }));
  await runner.query(
    `INSERT INTO issue_activity (written_at, position, asset_no, check_no, at, caller, changes)
     SELECT at, position, entry_no, check_no, moment, caller, (after::jsonb - 'issue')::json
     FROM audit JOIN json_to_recordset($1) AS sent (at bigint, position integer, moment bigint) USING (at, position)
     WHERE EXISTS (SELECT FROM quality_check WHERE (asset_no, no) = (entry_no, check_no))`,
    [JSON.stringify(moments)],
  );
}

export class IssueActivity1798761600007 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE issue_activity (
        written_at bigint NOT NULL,
        position integer NOT NULL,
        asset_no integer NOT NULL,
        check_no integer NOT NULL,
        at bigint NOT NULL,
        caller text,
        comment text,
        changes json,
        PRIMARY KEY (written_at, position)
      );
      CREATE INDEX issue_activity_moment ON issue_activity (asset_no, check_no, at)`);
    await copyAuditedTriage(runner);
    // Added last, since no later migration could alter a table whose deferred keys are yet to be checked.
    await runner.query(`
      ALTER TABLE issue_activity
      ADD FOREIGN KEY (asset_no, check_no) REFERENCES quality_check (asset_no, no) DEFERRABLE INITIALLY DEFERRED`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query("DROP TABLE issue_activity");
  }
}
