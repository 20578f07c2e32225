import { Column, Entity, Index, PrimaryColumn, PrimaryGeneratedColumn } from "typeorm";
import type { Run } from "../../model/facts.js";
import type { Instant } from "../../model/time.js";
import { bigint } from "./columns.js";

@Entity("run")
@Index("run_at", ["at", "no"])
@Index("run_complete", ["source"], { where: "complete_at IS NOT NULL" })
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

  @Column(bigint("at"))
  at!: Instant;

  /** The time at which it listed all that its source knows, if it did. */
  @Column(bigint("complete_at", { nullable: true }))
  completeAt!: Instant | null;

  @Column(bigint("recorded_at"))
  recordedAt!: Instant;

  @Column("text", { name: "recorded_by", nullable: true })
  recordedBy!: string | null;

  @Column("boolean")
  retracted!: boolean;
}

/** The span of a run's facts about one entry. It stands in for an index of facts by run, which would slow every write. */
@Entity("run_span")
@Index("run_span_entry", ["entryNo", "lastAt"])
export class RunSpanRow {
  @PrimaryColumn("integer", { name: "run_no" })
  runNo!: number;

  @PrimaryColumn("integer", { name: "entry_no" })
  entryNo!: number;

  @Column(bigint("first_at"))
  firstAt!: Instant;

  @Column(bigint("last_at"))
  lastAt!: Instant;
}
