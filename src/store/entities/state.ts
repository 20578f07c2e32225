import { Column, Entity, PrimaryColumn } from "typeorm";
import type { Instant } from "../../model/time.js";
import { bigint } from "./columns.js";

/** One row. Every write locks it first, so writes take turns and each gets the next revision. */
@Entity("state")
export class StateRow {
  /** Tells this database's revisions from another's. */
  @PrimaryColumn("text")
  databaseId!: string;

  @Column(bigint())
  revision!: number;

  @Column(bigint())
  writtenAt!: Instant;

  /** The latest time of any write or fact. */
  @Column(bigint())
  newestAt!: Instant;
}
