import { FieldResolver, Resolver, Root } from "type-graphql";
import type { Asset, Group } from "../../model/subjects.js";
import { WEIGHED_DIMENSIONS } from "../../model/vocabulary.js";
import { AssetType } from "../assets/asset.type.js";
import { type Maybe, optional } from "../common/options.js";
import { DatastoreType } from "../groups/group.type.js";
import { DimensionalOverridesType } from "./settings.type.js";

const OVERRIDES = optional("Its own settings of DIMENSIONAL, or null if it inherits them all.");

function overridesOf({ dimensional }: Asset | Group): Maybe<DimensionalOverridesType> {
  const { decayDays, dimensionWeights } = dimensional;
  const weights = WEIGHED_DIMENSIONS.flatMap((dimension) => {
    const weight = dimensionWeights?.[dimension];
    return weight === undefined ? [] : { dimension, weight };
  });
  return decayDays === undefined && weights.length === 0 ? null : { decayDays, weights };
}

@Resolver(() => AssetType)
export class AssetOverridesResolver {
  @FieldResolver(() => DimensionalOverridesType, OVERRIDES)
  dimensional(@Root() asset: Asset): Maybe<DimensionalOverridesType> {
    return overridesOf(asset);
  }
}

@Resolver(() => DatastoreType)
export class DatastoreOverridesResolver {
  @FieldResolver(() => DimensionalOverridesType, OVERRIDES)
  dimensional(@Root() datastore: Group): Maybe<DimensionalOverridesType> {
    return overridesOf(datastore);
  }
}
