import { Column } from "typeorm";
import type { WeighedDimension } from "../../model/vocabulary.js";
import { Optional, TimeRange } from "./columns.js";

/** Makes the compiler ask for a column for each field that has no table of links. */
export type ColumnsFor<Fields, Links extends keyof Fields = never> = Record<
  Exclude<keyof Fields, Links>,
  unknown
>;

/** The values that held for a time: the declared ones, laid over those that runs observed. */
export abstract class Version extends TimeRange {
  @Column("boolean")
  removed!: boolean;
}

class DimensionWeights implements Record<WeighedDimension, number | null> {
  @Optional("double precision")
  COMPLETENESS!: number | null;

  @Optional("double precision")
  COVERAGE!: number | null;

  @Optional("double precision")
  CONFORMITY!: number | null;

  @Optional("double precision")
  PRECISION!: number | null;

  @Optional("double precision")
  ACCURACY!: number | null;

  @Optional("double precision")
  CONSISTENCY!: number | null;

  @Optional("double precision")
  TIMELINESS!: number | null;

  @Optional("double precision")
  VOLUMETRICS!: number | null;
}

/** For an asset, a datastore and the organization, which can each give the settings of DIMENSIONAL. */
export abstract class DimensionalVersion extends Version {
  @Optional("integer")
  decayDays!: number | null;

  @Column(() => DimensionWeights, { prefix: "weight" })
  dimensionWeights!: DimensionWeights;
}
