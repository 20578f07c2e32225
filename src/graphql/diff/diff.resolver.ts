import { collectFields } from "@graphql-tools/utils";
import type { GraphQLResolveInfo } from "graphql";
import { Arg, createParameterDecorator, Ctx, Query, Resolver } from "type-graphql";
import type { QualityDiff } from "../../diff/quality-diff.js";
import { Refusal } from "../../model/errors.js";
import { ScoreModel } from "../common/enums.js";
import { type Maybe, optional, required } from "../common/options.js";
import type { RequestContext } from "../context.js";
import { requireRoleToObserve } from "../roles.js";
import { RunInput } from "../writes/run.input.js";
import { QualityDiffType } from "./diff.type.js";

/** The names of the fields at the root of the request, once for each alias. */
function rootFieldsOf({
  schema,
  fragments,
  variableValues,
  parentType,
  operation,
}: GraphQLResolveInfo): string[] {
  const { fields } = collectFields(
    schema,
    fragments,
    { coerced: variableValues, sources: {} },
    parentType,
    operation.selectionSet,
  );
  return [...fields.values()].flatMap(([node]) => node?.name.value ?? []);
}

const RootFields = (): ReturnType<typeof createParameterDecorator> =>
  createParameterDecorator(({ info }) => rootFieldsOf(info));

@Resolver()
export class QualityDiffResolver {
  @Query(
    () => QualityDiffType,
    required(
      "What a branch's runs would change if they were production's newest. It stores nothing, and must be the only field of its request.",
    ),
  )
  qualityDiff(
    @Arg(
      "runs",
      () => [RunInput],
      required(
        "The runs, in the order in which an import would record them. An asset with a `toolId` takes the id that production has for it, and origins are ignored.",
      ),
    )
    runs: RunInput[],
    @Arg(
      "model",
      () => ScoreModel,
      optional("The model to score with. The default is the `defaultModel` setting."),
    )
    model: Maybe<ScoreModel>,
    @RootFields() rootFields: string[],
    @Ctx() context: RequestContext,
  ): Promise<QualityDiff> {
    // Another field would hold a connection while the diff waits for one, and the embedded database has no second.
    if (rootFields.filter((name) => name !== "__typename").length > 1) {
      throw new Refusal(
        "LIMIT_EXCEEDED",
        "qualityDiff must be the only field of its request; ask for the rest in another",
      );
    }
    for (const run of runs) requireRoleToObserve(context.caller, run);
    return context.diff(runs, model ?? null);
  }
}
