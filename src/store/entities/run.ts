import { Column, Entity, Index, PrimaryColumn, PrimaryGeneratedColumn } from "typeorm";
import type { Run } from "../../model/facts.js";
import type { Instant } from "../../model/time.js";
import { CatalogEntryRow } from "./catalog-entry.js";
import { BelongsTo, bigint } from "./columns.js";

@Entity("run")
@Index("run_at", ["at", "no"])
// On `coalesce(source, '')` and `complete_at`. TypeORM cannot describe an index on an expression.
@Index("run_complete", { synchronize: false })
@Index("run_errored", ["at"], { where: "errored_suites IS NOT NULL" })
export class RunRow implements Run {
  @PrimaryGeneratedColumn("identity", { type: "integer", generatedIdentity: "BY DEFAULT" })
  no!: number;

  @Column("text")
  id!: string;

  /** The id in the form in which ids are compared. */
  @Index("run_key", { unique: true })
  @Column("text")
  key!: string;

  @Column("text", { nullable: true })
  source!: string | null;

  @Column(bigint())
  at!: Instant;

  @Column(bigint({ nullable: true }))
  completeAt!: Instant | null;

  @Column(bigint())
  recordedAt!: Instant;

  @Column("text", { nullable: true })
  recordedBy!: string | null;

  @Column("boolean")
  retracted!: boolean;

  /** If its tool logged an error: the suites that it ran, each as `suiteField` names it. */
  @Column("text", { array: true, nullable: true })
  erroredSuites!: string[] | null;
}

/** The span of a run's facts about one entry. It stands in for an index of facts by run, which would slow every write. */
@Entity("run_span")
@Index("run_span_entry", ["entryNo", "lastAt"])
export class RunSpanRow {
  @PrimaryColumn("integer")
  runNo!: number;

  @PrimaryColumn("integer")
  entryNo!: number;

  @Column(bigint())
  firstAt!: Instant;

  @Column(bigint())
  lastAt!: Instant;

  @BelongsTo(() => RunRow, { run_no: "no" })
  run?: RunRow;

  @BelongsTo(() => CatalogEntryRow, { entry_no: "no" })
  entry?: CatalogEntryRow;
}
