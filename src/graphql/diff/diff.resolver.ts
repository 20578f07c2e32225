import { collectFields } from "@graphql-tools/utils";
import {
  type FieldNode,
  getNamedType,
  type GraphQLObjectType,
  type GraphQLResolveInfo,
  Kind,
  type SelectionNode,
} from "graphql";
import { Arg, createParameterDecorator, Ctx, Query, Resolver } from "type-graphql";
import type { QualityDiff } from "../../diff/quality-diff.js";
import { Refusal } from "../../model/errors.js";
import { ScoreModel } from "../common/enums.js";
import { type Maybe, optional, required } from "../common/options.js";
import type { RequestContext } from "../context.js";
import { requireRoleToObserve } from "../roles.js";
import { RunInput } from "../writes/run.input.js";
import { QualityDiffType } from "./diff.type.js";

/** The names of the request's queries, once for each alias. The namespaced view has them one level down. */
function rootFieldsOf({
  schema,
  fragments,
  variableValues,
  parentType,
  operation,
}: GraphQLResolveInfo): string[] {
  const namesUnder = (type: GraphQLObjectType, selections: readonly SelectionNode[]): string[] => {
    const variables = { coerced: variableValues, sources: {} };
    const { fields } = collectFields(schema, fragments, variables, type, {
      kind: Kind.SELECTION_SET,
      selections,
    });
    return [...fields.values()].flatMap((nodes) => {
      const name = (nodes[0] as FieldNode).name.value;
      if (getNamedType(type.getFields()[name]?.type) !== parentType) return name;
      return namesUnder(
        parentType,
        nodes.flatMap(({ selectionSet }) => selectionSet?.selections ?? []),
      );
    });
  };
  return namesUnder(schema.getQueryType() ?? parentType, operation.selectionSet.selections);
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
