import { Column, Entity, OneToMany, PrimaryColumn } from "typeorm";
import type { CheckFields } from "../../model/catalog/entry.js";
import type { CheckMute } from "../../model/catalog/mute.js";
import type { Instant } from "../../model/time.js";
import type { CheckRole, CheckState, Dimension, Properties } from "../../model/vocabulary.js";
import { AssetRow } from "./asset.js";
import { AttributeRow } from "./attribute.js";
import { BelongsTo, bigint, Optional, TimeRange } from "./columns.js";
import type { ColumnsFor } from "./version.js";

/** SQL reserves the word `check`. */
@Entity("quality_check")
export class CheckRow {
  @PrimaryColumn("integer")
  assetNo!: number;

  /** From 0, in the order in which the asset's checks were first named. */
  @PrimaryColumn("integer")
  no!: number;

  @Column("text")
  key!: string;

  /** Null for a check on the asset as a whole. */
  @Optional("integer")
  attributeNo!: number | null;

  /** It was first recorded under `newChecks: DRAFT`. */
  @Column("boolean")
  startsAsDraft!: boolean;

  @BelongsTo(() => AssetRow, { asset_no: "no" }, "checks")
  asset?: AssetRow;

  @BelongsTo(() => AttributeRow, { asset_no: "assetNo", attribute_no: "no" }, "checks")
  attribute?: AttributeRow;

  @OneToMany(() => CheckVersionRow, "check")
  versions?: CheckVersionRow[];

  @OneToMany(() => CheckedAssetRow, "check")
  alsoChecks?: CheckedAssetRow[];
}

@Entity("check_version")
export class CheckVersionRow extends TimeRange implements ColumnsFor<CheckFields, "alsoChecks"> {
  @PrimaryColumn("integer")
  assetNo!: number;

  @PrimaryColumn("integer")
  checkNo!: number;

  @Optional("text")
  name!: string | null;

  @Optional("text")
  type!: string | null;

  @Optional("text")
  source!: string | null;

  @Optional("text")
  dimension!: Dimension | null;

  @Optional("text")
  role!: CheckRole | null;

  @Optional("text")
  state!: CheckState | null;

  @Optional("double precision")
  weight!: number | null;

  @Optional("double precision")
  threshold!: number | null;

  @Optional("text")
  groupBy!: string | null;

  @Optional("json")
  properties!: Properties | null;

  @BelongsTo(() => CheckRow, { asset_no: "assetNo", check_no: "no" }, "versions")
  check?: CheckRow;
}

/** An asset that a check reads besides its own, such as the other side of a relationship. */
@Entity("checked_asset")
export class CheckedAssetRow extends TimeRange {
  @PrimaryColumn("integer")
  assetNo!: number;

  @PrimaryColumn("integer")
  checkNo!: number;

  @PrimaryColumn("integer")
  otherNo!: number;

  @BelongsTo(() => CheckRow, { asset_no: "assetNo", check_no: "no" }, "alsoChecks")
  check?: CheckRow;

  @BelongsTo(() => AssetRow, { other_no: "no" })
  other?: AssetRow;
}

/** A row stays after its mute has ended, since past scores depend on it. */
@Entity("check_mute")
export class CheckMuteRow implements CheckMute {
  @PrimaryColumn("integer")
  assetNo!: number;

  @PrimaryColumn("integer")
  checkNo!: number;

  @Column(bigint({ primary: true }))
  since!: Instant;

  @Column(bigint())
  until!: Instant;

  @Column("text")
  reason!: string;

  @Optional("text", { name: "muted_by" })
  by!: string | null;

  @Column(bigint())
  plannedUntil!: Instant;

  @Optional("text")
  endedBy!: string | null;

  @BelongsTo(() => CheckRow, { asset_no: "assetNo", check_no: "no" })
  check?: CheckRow;
}
