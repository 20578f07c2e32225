import { Column, Entity, OneToMany, PrimaryColumn } from "typeorm";
import type { PipelineFields } from "../../model/catalog/entry.js";
import type { PipelineProfile } from "../../model/vocabulary.js";
import { AssetRow } from "./asset.js";
import { CatalogEntryRow } from "./catalog-entry.js";
import { BelongsTo, Optional, TimeRange } from "./columns.js";
import { PipelineRunRow } from "./pipeline-run.js";
import { type ColumnsFor, Version } from "./version.js";

@Entity("pipeline")
export class PipelineRow {
  @PrimaryColumn("integer")
  no!: number;

  @Column("text")
  id!: string;

  @BelongsTo(() => CatalogEntryRow, { no: "no" })
  entry?: CatalogEntryRow;

  @OneToMany(() => PipelineVersionRow, "pipeline")
  versions?: PipelineVersionRow[];

  @OneToMany(() => PipelineAssetRow, "pipeline")
  assets?: PipelineAssetRow[];

  @OneToMany(() => PipelineRunRow, "pipeline")
  runs?: PipelineRunRow[];
}

@Entity("pipeline_version")
export class PipelineVersionRow extends Version implements ColumnsFor<PipelineFields, "inputs" | "outputs"> {
  @PrimaryColumn("integer")
  pipelineNo!: number;

  @Optional("text")
  name!: string | null;

  @Optional("text", { array: true })
  aliases!: string[] | null;

  @Optional("text")
  profile!: PipelineProfile | null;

  @Optional("integer")
  intervalSeconds!: number | null;

  @Optional("integer")
  failureWindow!: number | null;

  @Optional("double precision")
  failedRunCap!: number | null;

  @Optional("double precision")
  maxVariation!: number | null;

  @BelongsTo(() => PipelineRow, { pipeline_no: "no" }, "versions")
  pipeline?: PipelineRow;
}

/** An asset that a pipeline reads or writes. */
@Entity("pipeline_asset")
export class PipelineAssetRow extends TimeRange {
  @PrimaryColumn("integer")
  pipelineNo!: number;

  @PrimaryColumn("text")
  side!: "inputs" | "outputs";

  @PrimaryColumn("integer")
  assetNo!: number;

  @BelongsTo(() => PipelineRow, { pipeline_no: "no" }, "assets")
  pipeline?: PipelineRow;

  @BelongsTo(() => AssetRow, { asset_no: "no" })
  asset?: AssetRow;
}
