import { Query, Resolver } from "type-graphql";
import { inheritDimensional } from "../../model/catalog/settings.js";
import { SUBJECT_KINDS, WEIGHED_DIMENSIONS } from "../../model/vocabulary.js";
import type { View } from "../../rollup/view.js";
import { CurrentView } from "../common/current-view.js";
import { required } from "../common/options.js";
import { DefinitionType } from "./definition.type.js";
import { SettingsType } from "./settings.type.js";

@Resolver()
export class SettingsResolver {
  @Query(() => SettingsType, required("The settings that hold now, with defaults filled in."))
  settings(@CurrentView() { estate: { settings } }: View): SettingsType {
    const { decayDays, weights } = inheritDimensional(settings);
    const listed = WEIGHED_DIMENSIONS.map((dimension) => ({ dimension, weight: weights[dimension] }));
    return { ...settings, dimensional: { decayDays, weights: listed } };
  }

  @Query(
    () => [DefinitionType],
    required("The definitions that hold now, with defaults filled in. A kind with none is not listed."),
  )
  definitions(@CurrentView() { estate }: View): DefinitionType[] {
    return SUBJECT_KINDS.map((subjectKind) => ({
      subjectKind,
      measures: estate.measuresOf(subjectKind).map((measure) => ({
        ...measure,
        conditions: measure.conditions.map(({ all, weight }) => ({ all, weight: weight ?? measure.weight })),
      })),
    })).filter(({ measures }) => measures.length > 0);
  }
}
