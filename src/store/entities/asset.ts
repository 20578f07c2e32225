import { Column, Entity, OneToMany, PrimaryColumn } from "typeorm";
import type { AssetFields, Contents } from "../../model/catalog/entry.js";
import type { AssetKind, Properties } from "../../model/vocabulary.js";
import { AttributeRow } from "./attribute.js";
import { CatalogEntryRow } from "./catalog-entry.js";
import { CheckRow } from "./check.js";
import { BelongsTo, bigint, Optional, TimeRange } from "./columns.js";
import { MembershipRow } from "./group.js";
import { type ColumnsFor, DimensionalVersion } from "./version.js";

@Entity("asset")
export class AssetRow {
  @PrimaryColumn("integer")
  no!: number;

  /** In the spelling that was seen first. */
  @Column("text")
  id!: string;

  @BelongsTo(() => CatalogEntryRow, { no: "no" })
  entry?: CatalogEntryRow;

  @OneToMany(() => AssetVersionRow, "asset")
  versions?: AssetVersionRow[];

  @OneToMany(() => AttributeRow, "asset")
  attributes?: AttributeRow[];

  @OneToMany(() => CheckRow, "asset")
  checks?: CheckRow[];

  @OneToMany(() => LineageEdgeRow, "asset")
  upstream?: LineageEdgeRow[];

  @OneToMany(() => MembershipRow, "asset")
  memberships?: MembershipRow[];
}

@Entity("asset_version")
export class AssetVersionRow extends DimensionalVersion implements ColumnsFor<AssetFields, "upstream"> {
  @PrimaryColumn("integer")
  assetNo!: number;

  @Optional("text")
  name!: string | null;

  @Optional("text")
  kind!: AssetKind | null;

  @Optional("text", { array: true })
  aliases!: string[] | null;

  @Optional("text")
  owner!: string | null;

  @Optional("text")
  filePath!: string | null;

  @Optional("double precision")
  criticality!: number | null;

  @Column(bigint({ nullable: true }))
  usage!: number | null;

  @Optional("integer")
  staleAfterHours!: number | null;

  @Optional("double precision")
  target!: number | null;

  @Optional("json")
  properties!: Properties | null;

  @BelongsTo(() => AssetRow, { asset_no: "no" }, "versions")
  asset?: AssetRow;
}

/** The asset is built from the upstream one. */
@Entity("lineage_edge")
export class LineageEdgeRow extends TimeRange {
  @PrimaryColumn("integer")
  assetNo!: number;

  @PrimaryColumn("integer")
  upstreamNo!: number;

  @BelongsTo(() => AssetRow, { asset_no: "no" }, "upstream")
  asset?: AssetRow;

  @BelongsTo(() => AssetRow, { upstream_no: "no" })
  upstream?: AssetRow;
}

/** Derived from the other tables, so that scoring an asset reads one row and not one for each check and result. */
@Entity("asset_read_model")
export class AssetReadModelRow {
  @PrimaryColumn("integer")
  no!: number;

  /** Its attributes and checks, with their versions. */
  @Column("json")
  contents!: Contents;

  @Column("integer")
  checkCount!: number;

  /** The results that are in effect today. */
  @Optional("json")
  latest!: object | null;

  @BelongsTo(() => AssetRow, { no: "no" })
  asset?: AssetRow;
}
