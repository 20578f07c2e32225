import { Query, Resolver } from "type-graphql";
import { inheritDimensional } from "../../model/catalog/settings.js";
import { SUBJECT_KINDS, WEIGHED_DIMENSIONS } from "../../model/vocabulary.js";
import type { RequestLoaders } from "../../reads/request-loaders.js";
import { Loaders } from "../common/loaders.js";
import { required } from "../common/options.js";
import { DefinitionType } from "./definition.type.js";
import { SettingsType } from "./settings.type.js";

@Resolver()
export class SettingsResolver {
  @Query(() => SettingsType, required("The settings that hold now, with defaults filled in."))
  settings(@Loaders() { catalog: { settings } }: RequestLoaders): SettingsType {
    const { decayDays, weights } = inheritDimensional(settings);
    const listed = WEIGHED_DIMENSIONS.map((dimension) => ({ dimension, weight: weights[dimension] }));
    return { ...settings, dimensional: { decayDays, weights: listed } };
  }

  @Query(
    () => [DefinitionType],
    required("The definitions that hold now, with defaults filled in. A kind with none is not listed."),
  )
  definitions(@Loaders() { catalog }: RequestLoaders): DefinitionType[] {
    return SUBJECT_KINDS.map((subjectKind) => ({
      subjectKind,
      measures: catalog.measuresOf(subjectKind).map((measure) => ({
        ...measure,
        conditions: measure.conditions.map(({ all, weight }) => ({ all, weight: weight ?? measure.weight })),
      })),
    })).filter(({ measures }) => measures.length > 0);
  }
}
