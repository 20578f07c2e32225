import { Column, Entity, OneToMany, PrimaryColumn } from "typeorm";
import type { Fingerprint } from "../../model/catalog/fingerprint.js";
import { AssetRow } from "./asset.js";
import { AttributeRow } from "./attribute.js";
import { CheckRow } from "./check.js";
import { BelongsTo, Optional, TimeRange } from "./columns.js";

@Entity("fingerprint")
export class FingerprintRow implements Omit<Fingerprint, "assignments"> {
  @PrimaryColumn("integer")
  assetNo!: number;

  @PrimaryColumn("integer")
  no!: number;

  @Optional("integer")
  attributeNo!: number | null;

  @Column("text")
  text!: string;

  @Optional("text")
  origin!: string | null;

  @Column("text")
  type!: string;

  @Optional("text")
  name!: string | null;

  @Column("text", { array: true })
  keys!: string[];

  @Column("text", { array: true })
  toolIds!: string[];

  @Column("integer", { array: true })
  ownChecks!: number[];

  @BelongsTo(() => AssetRow, { asset_no: "no" })
  asset?: AssetRow;

  @BelongsTo(() => AttributeRow, { asset_no: "assetNo", attribute_no: "no" })
  attribute?: AttributeRow;

  @OneToMany(() => AssignmentRow, "fingerprint")
  checks?: AssignmentRow[];
}

/** The check to which a fingerprint's results of a range of time belong. An edit gives two fingerprints one check. */
@Entity("fingerprint_check")
export class AssignmentRow extends TimeRange {
  @PrimaryColumn("integer")
  assetNo!: number;

  @PrimaryColumn("integer")
  fingerprintNo!: number;

  @Column("integer")
  checkNo!: number;

  @BelongsTo(() => FingerprintRow, { asset_no: "assetNo", fingerprint_no: "no" }, "checks")
  fingerprint?: FingerprintRow;

  @BelongsTo(() => CheckRow, { asset_no: "assetNo", check_no: "no" })
  check?: CheckRow;
}
