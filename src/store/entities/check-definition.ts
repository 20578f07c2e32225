import { Entity, PrimaryColumn } from "typeorm";
import { AssetRow } from "./asset.js";
import { BelongsTo, Optional } from "./columns.js";

/** What results say that their check tests. It is stored once, however many of an asset's results repeat it. */
@Entity("check_definition")
export class CheckDefinitionRow {
  @PrimaryColumn("integer")
  assetNo!: number;

  @PrimaryColumn("text", { collation: "C" })
  digest!: string;

  @Optional("json")
  definition!: object | null;

  @Optional("text")
  failingRowsQuery!: string | null;

  @BelongsTo(() => AssetRow, { asset_no: "no" })
  asset?: AssetRow;
}
