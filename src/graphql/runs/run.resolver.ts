import { Arg, Args, FieldResolver, ID, Query, Resolver, Root } from "type-graphql";
import type { Run } from "../../model/facts.js";
import type { CheckResult } from "../../reads/results.js";
import type { RequestLoaders } from "../../reads/request-loaders.js";
import { type Page, pageOf } from "../common/connection.js";
import { PageArgs } from "../common/connection.type.js";
import { Loaders } from "../common/loaders.js";
import { type Maybe, optional, required } from "../common/options.js";
import { CheckResultConnection } from "../results/result.type.js";
import { RunConnection, RunType } from "./run.type.js";

@Resolver(() => RunType)
export class RunResolver {
  @Query(() => RunType, optional("One run, or null if it is unknown."))
  run(
    @Arg("id", () => ID, required("The id under which it was recorded, in any letter case.")) id: string,
    @Loaders() loaders: RequestLoaders,
  ): Promise<Maybe<Run>> {
    return loaders.runs.find(id);
  }

  @Query(() => RunConnection, required("All runs, newest first, retracted ones included."))
  runs(@Args(() => PageArgs) args: PageArgs, @Loaders() loaders: RequestLoaders): Page<Run> {
    return pageOf({ ...loaders.runs.all(), name: "runs" }, args);
  }

  @FieldResolver(() => CheckResultConnection, required("The results that it reported, grouped by asset."))
  results(
    @Root() run: Run,
    @Args(() => PageArgs) args: PageArgs,
    @Loaders() loaders: RequestLoaders,
  ): Page<CheckResult> {
    return pageOf({ ...loaders.results.ofRun(run), name: "run results" }, args);
  }

  @FieldResolver(
    () => Boolean,
    required("Whether it listed all that its source knows. A retracted run no longer does."),
  )
  complete(@Root() run: Run): boolean {
    return run.completeAt !== null;
  }
}
