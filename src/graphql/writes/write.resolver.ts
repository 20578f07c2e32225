import { Arg, Ctx, FieldResolver, ID, Mutation, Resolver, Root } from "type-graphql";
import type { Run } from "../../model/facts.js";
import type { Receipt } from "../../model/receipt.js";
import type { RequestLoaders } from "../../reads/request-loaders.js";
import { Loaders } from "../common/loaders.js";
import { type Maybe, optional, required } from "../common/options.js";
import { DateTime } from "../common/scalars.js";
import { SubjectRefInput } from "../common/subject-ref.js";
import type { RequestContext } from "../context.js";
import { requireRoleToObserve } from "../roles.js";
import { RunType } from "../runs/run.type.js";
import { CatalogInput } from "./catalog.input.js";
import { ReceiptType } from "./receipt.type.js";
import { RunInput } from "./run.input.js";

const DRY_RUN = optional("True validates and counts, and stores nothing.", false);

@Resolver()
export class WriteResolver {
  @Mutation(
    () => ReceiptType,
    required(
      "Stores a run's results, all or none, and is safe to repeat. Bad input raises BAD_USER_INPUT with each fault in `extensions.problems`.",
    ),
  )
  recordRun(
    @Arg("input", () => RunInput, required("The run and its results.")) input: RunInput,
    @Arg("dryRun", () => Boolean, DRY_RUN) dryRun: Maybe<boolean>,
    @Ctx() context: RequestContext,
  ): Promise<Receipt> {
    requireRoleToObserve(context.caller, input);
    return context.write((writer) =>
      writer.recordRun(input, { dryRun: dryRun ?? false, by: context.caller.name }),
    );
  }

  @Mutation(
    () => ReceiptType,
    required(
      "Declares assets, groups, pipelines, definitions, alert rules and settings, all or none. Declared values win over what runs observe.",
    ),
  )
  applyCatalog(
    @Arg("input", () => CatalogInput, required("The entries to create or change.")) input: CatalogInput,
    @Arg("effectiveAt", () => DateTime, optional("When the change took effect: now, or a time in the past."))
    effectiveAt: Maybe<Date>,
    @Arg("dryRun", () => Boolean, DRY_RUN) dryRun: Maybe<boolean>,
    @Ctx() context: RequestContext,
  ): Promise<Receipt> {
    const options = { effectiveAt: effectiveAt?.getTime(), dryRun: dryRun ?? false, by: context.caller.name };
    return context.write((writer) => writer.applyCatalog(input, options));
  }

  @Mutation(
    () => ReceiptType,
    required("Takes a run out of all scores, past ones too. Recording its id again starts a fresh run."),
  )
  retractRun(
    @Arg("id", () => ID, required("The id under which the run was recorded.")) id: string,
    @Ctx() context: RequestContext,
  ): Promise<Receipt> {
    return context.write((writer) => writer.retractRun(id, { by: context.caller.name }));
  }

  @Mutation(
    () => ReceiptType,
    required(
      "Gives an asset, attribute, pipeline or group another id. It keeps its history and its links, and the old id stays as an alias. An asset that is renamed to another's id is merged into it.",
    ),
  )
  renameSubject(
    @Arg("subject", () => SubjectRefInput, required("What to rename.")) subject: SubjectRefInput,
    @Arg("to", () => ID, required("The new id. For an attribute, the new name is enough.")) to: string,
    @Arg("dryRun", () => Boolean, DRY_RUN) dryRun: Maybe<boolean>,
    @Ctx() context: RequestContext,
  ): Promise<Receipt> {
    return context.write((writer) =>
      writer.renameSubject({ subject, to }, { dryRun: dryRun ?? false, by: context.caller.name }),
    );
  }

  @Mutation(() => ReceiptType, required("Takes one result out of all scores, past ones too."))
  deleteResult(
    @Arg("check", () => ID, required("The check's id, such as `orders#email@not_null`.")) check: string,
    @Arg("at", () => DateTime, required("The result's exact time.")) at: Date,
    @Arg("segment", () => String, optional("The result's segment, if it has one.")) segment: Maybe<string>,
    @Ctx() context: RequestContext,
  ): Promise<Receipt> {
    const result = { check, at: at.getTime(), segment: segment ?? undefined };
    return context.write((writer) => writer.deleteResult(result, { by: context.caller.name }));
  }
}

@Resolver(() => ReceiptType)
export class ReceiptResolver {
  @FieldResolver(() => RunType, optional("The run that was recorded or retracted, if it is stored."))
  run(@Root() { runId }: Receipt, @Loaders() loaders: RequestLoaders): Promise<Run | undefined> | null {
    return runId === null ? null : loaders.runs.find(runId);
  }
}
