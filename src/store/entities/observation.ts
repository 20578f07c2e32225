import { Column, Entity, Index, PrimaryColumn } from "typeorm";
import type { Instant } from "../../model/time.js";

/** What one run said about one entry. */
@Entity("observation")
export class ObservationRow {
  @PrimaryColumn("integer", { name: "entry_no" })
  entryNo!: number;

  @Index("observation_run")
  @PrimaryColumn("integer", { name: "run_no" })
  runNo!: number;

  @PrimaryColumn("bigint")
  at!: Instant;

  @Column("text")
  digest!: string;
}

/** The text of an observation, kept once however many runs repeat it. */
@Entity("description")
export class DescriptionRow {
  @PrimaryColumn("text")
  digest!: string;

  @Column("json")
  body!: object;
}
