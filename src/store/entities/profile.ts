import { Column, Entity, PrimaryColumn } from "typeorm";
import type { Instant } from "../../model/time.js";
import { bigint } from "./columns.js";

@Entity("profile")
export class ProfileRow {
  @PrimaryColumn("integer", { name: "asset_no" })
  assetNo!: number;

  @PrimaryColumn("integer", { name: "attribute_no" })
  attributeNo!: number;

  @PrimaryColumn("bigint")
  at!: Instant;

  @PrimaryColumn("integer", { name: "run_no" })
  runNo!: number;

  @Column(bigint("row_count"))
  rows!: number;

  @Column(bigint("null_count", { nullable: true }))
  nulls!: number | null;

  @Column(bigint("distinct_count", { nullable: true }))
  distinct!: number | null;

  @Column("text", { name: "data_type", nullable: true })
  dataType!: string | null;

  @Column("double precision", { name: "type_match", nullable: true })
  typeMatch!: number | null;

  @Column("double precision", { nullable: true })
  median!: number | null;
}
