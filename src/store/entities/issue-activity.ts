import { Column, Entity, Index, PrimaryColumn } from "typeorm";
import type { Triage } from "../../model/facts.js";
import type { Instant } from "../../model/time.js";
import { CheckRow } from "./check.js";
import { BelongsTo, bigint, Optional } from "./columns.js";

/** A comment, or what a triage changed. Like a `TriageRow`, it belongs to whichever issue is open at the moment `at`. */
@Entity("issue_activity")
@Index("issue_activity_moment", ["assetNo", "checkNo", "at"])
export class IssueActivityRow {
  /** The time of the write, which no other write shares. */
  @PrimaryColumn("bigint")
  writtenAt!: Instant;

  /** Its place among the rows of that write. */
  @PrimaryColumn("integer")
  position!: number;

  @Column("integer")
  assetNo!: number;

  @Column("integer")
  checkNo!: number;

  @Column(bigint())
  at!: Instant;

  @Optional("text", { name: "caller" })
  by!: string | null;

  @Optional("text")
  comment!: string | null;

  @Optional("json")
  changes!: Triage["changes"] | null;

  @BelongsTo(() => CheckRow, { asset_no: "assetNo", check_no: "no" })
  check?: CheckRow;
}
