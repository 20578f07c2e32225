import { Column, Entity, Index, PrimaryColumn } from "typeorm";
import type { PipelineRun } from "../../model/facts.js";
import type { Instant } from "../../model/time.js";
import type { PipelineRunStatus } from "../../model/vocabulary.js";
import { bigint } from "./columns.js";

abstract class PipelineRunColumns implements PipelineRun {
  @PrimaryColumn("integer", { name: "pipeline_no" })
  pipelineNo!: number;

  @PrimaryColumn("text", { collation: "C" })
  key!: string;

  @Column("text")
  status!: PipelineRunStatus;

  @Column(bigint("started_at", { nullable: true }))
  startedAt!: Instant | null;

  @Column(bigint("finished_at", { nullable: true }))
  finishedAt!: Instant | null;

  @Column(bigint("rows_affected", { nullable: true }))
  rowsAffected!: number | null;

  @Column("boolean", { name: "platform_outage", nullable: true })
  platformOutage!: boolean | null;

  @Column("double precision", { name: "failure_rate", nullable: true })
  failureRate!: number | null;
}

/** What one run said, at one time, about a run of a pipeline. */
@Entity("pipeline_report")
export class PipelineReportRow extends PipelineRunColumns {
  /** Whether it reports the end, which no report of RUNNING can then undo. */
  @PrimaryColumn("boolean", { name: "is_final" })
  isFinal!: boolean;

  @PrimaryColumn("bigint")
  at!: Instant;

  @PrimaryColumn("integer", { name: "run_no" })
  runNo!: number;
}

/** The reports of one run of a pipeline, merged. */
@Entity("pipeline_run")
@Index("pipeline_run_at", ["pipelineNo", "at", "key"])
export class PipelineRunRow extends PipelineRunColumns {
  /** When it finished; until then, when it started or was first reported. */
  @Column(bigint("at"))
  at!: Instant;
}
