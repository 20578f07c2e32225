import { Column, Entity, Index, PrimaryColumn } from "typeorm";
import type { Instant } from "../../model/time.js";
import type { Dimension, Outcome } from "../../model/vocabulary.js";
import { bigint } from "./columns.js";

/** The few results that can cost points or open an issue. A statement that repeats this condition uses their index. */
export const IMPERFECT = "(outcome IN ('WARN', 'FAIL', 'ERROR') OR failed > 0 OR miscast > 0 OR empty > 0)";

/** It has one full index and no foreign keys: writes take turns, and more of either would slow them severalfold. */
@Entity("result")
@Index("result_imperfect", ["assetNo", "at"], { where: IMPERFECT })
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

  @Column("text", { nullable: true })
  outcome!: Outcome | null;

  @Column(bigint("passed", { nullable: true }))
  passed!: number | null;

  @Column(bigint("failed", { nullable: true }))
  failed!: number | null;

  @Column(bigint("miscast", { nullable: true }))
  miscast!: number | null;

  @Column(bigint("empty", { nullable: true }))
  empty!: number | null;

  @Column(bigint("ignored", { nullable: true }))
  ignored!: number | null;

  @Column(bigint("unevaluable", { nullable: true }))
  unevaluable!: number | null;

  @Column("double precision", { nullable: true })
  value!: number | null;

  @Column("text", { nullable: true })
  type!: string | null;

  @Column("text", { nullable: true })
  dimension!: Dimension | null;

  @Column("text", { name: "group_by", nullable: true })
  groupBy!: string | null;

  @Column("text", { nullable: true })
  message!: string | null;

  @Column("json", { nullable: true })
  exceptions!: object | null;
}
