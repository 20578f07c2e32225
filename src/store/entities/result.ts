import { Column, Entity, PrimaryColumn } from "typeorm";
import type { Instant } from "../../model/time.js";
import type { Dimension, Outcome } from "../../model/vocabulary.js";
import { bigint, NULLABLE } from "./columns.js";

/** It has one index and no foreign keys: writes take turns, and either would slow them severalfold. */
@Entity("result")
export class ResultRow {
  @PrimaryColumn("integer", { name: "asset_no" })
  assetNo!: number;

  @PrimaryColumn("integer", { name: "check_no" })
  checkNo!: number;

  @PrimaryColumn("bigint")
  at!: Instant;

  /** Tells "no segment" from the segment whose value is the empty string. */
  @PrimaryColumn("boolean")
  segmented!: boolean;

  @PrimaryColumn("text", { collation: "C" })
  segment!: string;

  @PrimaryColumn("integer", { name: "run_no" })
  runNo!: number;

  /** Another run reported the same result and stands in its place. */
  @Column("boolean", { default: false })
  superseded!: boolean;

  @Column("text", NULLABLE)
  outcome!: Outcome | null;

  @Column(bigint("passed", NULLABLE))
  passed!: number | null;

  @Column(bigint("failed", NULLABLE))
  failed!: number | null;

  @Column(bigint("miscast", NULLABLE))
  miscast!: number | null;

  @Column(bigint("empty", NULLABLE))
  empty!: number | null;

  @Column(bigint("ignored", NULLABLE))
  ignored!: number | null;

  @Column(bigint("unevaluable", NULLABLE))
  unevaluable!: number | null;

  @Column("double precision", NULLABLE)
  value!: number | null;

  @Column("text", NULLABLE)
  type!: string | null;

  @Column("text", NULLABLE)
  dimension!: Dimension | null;

  @Column("text", { name: "group_by", ...NULLABLE })
  groupBy!: string | null;

  @Column("text", NULLABLE)
  message!: string | null;

  @Column("json", NULLABLE)
  exceptions!: object | null;
}
