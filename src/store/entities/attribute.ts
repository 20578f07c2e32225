import { Column, Entity, OneToMany, PrimaryColumn } from "typeorm";
import type { AttributeFields } from "../../model/catalog/entry.js";
import type { Instant } from "../../model/time.js";
import type { Properties } from "../../model/vocabulary.js";
import { AssetRow } from "./asset.js";
import { CheckRow } from "./check.js";
import { BelongsTo, bigint, Optional } from "./columns.js";
import { type ColumnsFor, Version } from "./version.js";

/** A column, or a key inside a JSON column. */
@Entity("attribute")
export class AttributeRow {
  @PrimaryColumn("integer")
  assetNo!: number;

  /** From 0, in the order in which the asset's attributes were first named. */
  @PrimaryColumn("integer")
  no!: number;

  @Column("text")
  name!: string;

  @Optional("text", { array: true })
  formerNames!: string[] | null;

  /** For a key, its column. */
  @Optional("integer")
  parentNo!: number | null;

  /** When a group referred to it, if nothing else was known of it then. */
  @Column(bigint({ nullable: true }))
  mentionedAt!: Instant | null;

  @BelongsTo(() => AssetRow, { asset_no: "no" }, "attributes")
  asset?: AssetRow;

  @BelongsTo(() => AttributeRow, { asset_no: "assetNo", parent_no: "no" })
  parent?: AttributeRow;

  @OneToMany(() => AttributeVersionRow, "attribute")
  versions?: AttributeVersionRow[];

  @OneToMany(() => CheckRow, "attribute")
  checks?: CheckRow[];
}

@Entity("attribute_version")
export class AttributeVersionRow extends Version implements ColumnsFor<AttributeFields> {
  @PrimaryColumn("integer")
  assetNo!: number;

  @PrimaryColumn("integer")
  attributeNo!: number;

  @Optional("text")
  dataType!: string | null;

  @Optional("double precision")
  weight!: number | null;

  @Optional("boolean")
  critical!: boolean | null;

  @Optional("text", { array: true })
  aliases!: string[] | null;

  @Optional("json")
  properties!: Properties | null;

  @BelongsTo(() => AttributeRow, { asset_no: "assetNo", attribute_no: "no" }, "versions")
  attribute?: AttributeRow;
}
