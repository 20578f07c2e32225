import type { MigrationInterface, QueryRunner } from "typeorm";

export class ProfilesPipelinesAndIssues1798156800001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE profile (
        asset_no integer NOT NULL,
        attribute_no integer NOT NULL,
        at bigint NOT NULL,
        run_no integer NOT NULL,
        row_count bigint NOT NULL,
        null_count bigint,
        distinct_count bigint,
        data_type text,
        type_match double precision,
        median double precision,
        PRIMARY KEY (asset_no, attribute_no, at, run_no)
      );

      CREATE TABLE pipeline_run (
        pipeline_no integer NOT NULL,
        key text COLLATE "C" NOT NULL,
        at bigint NOT NULL,
        status text NOT NULL,
        started_at bigint,
        finished_at bigint,
        rows_affected bigint,
        platform_outage boolean,
        failure_rate double precision,
        PRIMARY KEY (pipeline_no, key)
      );
      CREATE INDEX pipeline_run_at ON pipeline_run (pipeline_no, at, key);

      CREATE TABLE pipeline_report (
        LIKE pipeline_run,
        is_final boolean NOT NULL,
        run_no integer NOT NULL,
        PRIMARY KEY (pipeline_no, key, is_final, at, run_no)
      );

      CREATE TABLE issue (
        asset_no integer NOT NULL,
        check_no integer NOT NULL,
        opened_at bigint NOT NULL,
        closed_at bigint,
        draft boolean NOT NULL,
        status text NOT NULL,
        assignee text,
        note text,
        PRIMARY KEY (asset_no, check_no, opened_at)
      );
      CREATE INDEX issue_opened_at ON issue (opened_at);

      CREATE TABLE triage (
        asset_no integer NOT NULL,
        revision bigint NOT NULL,
        check_no integer NOT NULL,
        at bigint NOT NULL,
        changes json NOT NULL,
        PRIMARY KEY (asset_no, revision)
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query("DROP TABLE triage, issue, pipeline_report, pipeline_run, profile");
  }
}
