import { Column, Entity, Index, PrimaryColumn } from "typeorm";
import type { Issue } from "../../model/facts.js";
import type { Instant } from "../../model/time.js";
import type { IssueStatus } from "../../model/vocabulary.js";
import { bigint } from "./columns.js";

/** Derived from results, the catalog and triage by every write that touches its asset. */
@Entity("issue")
@Index("issue_opened_at", ["openedAt"])
export class IssueRow implements Issue {
  @PrimaryColumn("integer", { name: "asset_no" })
  assetNo!: number;

  @PrimaryColumn("integer", { name: "check_no" })
  checkNo!: number;

  @PrimaryColumn("bigint", { name: "opened_at" })
  openedAt!: Instant;

  @Column(bigint("closed_at", { nullable: true }))
  closedAt!: Instant | null;

  /** Its check is a draft, so it is left out of lists for now. */
  @Column("boolean")
  draft!: boolean;

  @Column("text")
  status!: IssueStatus;

  @Column("text", { nullable: true })
  assignee!: string | null;

  @Column("text", { nullable: true })
  note!: string | null;
}

/** A person's word on whichever issue spans a moment, now or after late results have split or joined issues. */
@Entity("triage")
export class TriageRow {
  @PrimaryColumn("integer", { name: "asset_no" })
  assetNo!: number;

  @PrimaryColumn("bigint")
  revision!: number;

  @Column("integer", { name: "check_no" })
  checkNo!: number;

  @Column(bigint("at"))
  at!: Instant;

  /** Any of status, assignee and note; null resets one. */
  @Column("json")
  changes!: object;
}
