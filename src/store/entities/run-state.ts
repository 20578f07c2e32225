import { Column, Entity, Index, PrimaryColumn } from "typeorm";
import type { Instant } from "../../model/time.js";
import { BelongsTo, bigint } from "./columns.js";
import { RunRow } from "./run.js";

/** The merged events of a recent OpenLineage run, for whichever replica takes its next event. */
@Entity("run_state")
export class RunStateRow {
  @PrimaryColumn("text")
  key!: string;

  @Index("run_state_run")
  @Column("integer")
  runNo!: number;

  @Column("text")
  state!: string;

  @Index("run_state_updated")
  @Column(bigint())
  updatedAt!: Instant;

  @BelongsTo(() => RunRow, { run_no: "no" })
  run?: RunRow;
}
