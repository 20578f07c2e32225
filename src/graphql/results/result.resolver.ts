import { Args, FieldResolver, Resolver, Root } from "type-graphql";
import type { RecordException, Result, Run } from "../../model/facts.js";
import { listExceptions } from "../../rollup/lists/exceptions.js";
import type { View } from "../../rollup/view.js";
import { type Page, pageOf } from "../common/connection.js";
import { PageArgs } from "../common/connection.type.js";
import { CurrentView } from "../common/current-view.js";
import { optional, required } from "../common/options.js";
import { RunType } from "../runs/run.type.js";
import { CheckResultType, RecordExceptionConnection } from "./result.type.js";

@Resolver(() => CheckResultType)
export class CheckResultResolver {
  @FieldResolver(() => RunType, required("The run that reported it."))
  run(@Root() result: Result, @CurrentView() view: View): Promise<Run> {
    return view.runs.of(result);
  }

  @FieldResolver(() => String, optional("What the tool said about the result."))
  async message(@Root() result: Result, @CurrentView() view: View): Promise<string | null> {
    return (await view.results.detailsOf(result)).message;
  }

  @FieldResolver(() => RecordExceptionConnection, required("The failing records that were sent with it."))
  exceptions(
    @Root() result: Result,
    @Args(() => PageArgs) args: PageArgs,
    @CurrentView() view: View,
  ): Page<RecordException> {
    return pageOf(listExceptions(view, result), args);
  }
}
