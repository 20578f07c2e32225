import { FieldResolver, Resolver, Root } from "type-graphql";
import type { Asset, Attribute } from "../../model/subjects.js";
import type { RequestLoaders } from "../../reads/request-loaders.js";
import type { CheckResult } from "../../reads/results.js";
import { AssetType } from "../assets/asset.type.js";
import { AttributeType } from "../attributes/attribute.type.js";
import { QualityDimension } from "../common/enums.js";
import { Loaders } from "../common/loaders.js";
import { type Maybe, optional, required } from "../common/options.js";
import { CheckResultType } from "./result.type.js";

/** The fields of a `ResultInput` that say which check it belongs to. */
@Resolver(() => CheckResultType)
export class ResultIdentityResolver {
  @FieldResolver(() => AssetType, required("The asset that was checked."))
  asset(@Root() { check }: CheckResult): Asset {
    return check.asset;
  }

  @FieldResolver(() => AttributeType, optional("The column that was checked, or null for the whole asset."))
  attribute(@Root() { check }: CheckResult): Maybe<Attribute> {
    return check.attribute?.parent ?? check.attribute;
  }

  @FieldResolver(() => String, optional("The key that was checked inside a JSON column."))
  path(@Root() { check }: CheckResult): Maybe<string> {
    return check.attribute?.parent ? check.attribute.name : null;
  }

  @FieldResolver(() => String, required("The name that its check has now."))
  checkName(@Root() { check }: CheckResult): string {
    return check.name;
  }

  @FieldResolver(
    () => String,
    optional("The fingerprint that it was sent with. It changes when the check is edited."),
  )
  async fingerprint(@Root() result: CheckResult, @Loaders() loaders: RequestLoaders): Promise<Maybe<string>> {
    return (await loaders.checkDetails.identityOf(result)).fingerprint;
  }

  @FieldResolver(() => [String], required("The other keys that were sent with its fingerprint."))
  async checkAliases(@Root() result: CheckResult, @Loaders() loaders: RequestLoaders): Promise<string[]> {
    return (await loaders.checkDetails.identityOf(result)).checkAliases;
  }

  @FieldResolver(
    () => String,
    optional("The tool's own id for the check, as last sent with its fingerprint."),
  )
  async toolId(@Root() result: CheckResult, @Loaders() loaders: RequestLoaders): Promise<Maybe<string>> {
    return (await loaders.checkDetails.identityOf(result)).toolId;
  }

  @FieldResolver(
    () => String,
    optional("The server or data source that was checked, if it has a fingerprint."),
  )
  async origin(@Root() result: CheckResult, @Loaders() loaders: RequestLoaders): Promise<Maybe<string>> {
    return (await loaders.checkDetails.identityOf(result)).origin;
  }

  @FieldResolver(
    () => String,
    optional("The suite that ran it; of several, the first by name. A prune can forget it."),
  )
  async suite(@Root() result: CheckResult, @Loaders() loaders: RequestLoaders): Promise<Maybe<string>> {
    return (await loaders.checkDetails.identityOf(result)).suite;
  }

  @FieldResolver(() => String, optional("The batch that was checked. Null if it has none, or pools several."))
  async batch(@Root() result: CheckResult, @Loaders() loaders: RequestLoaders): Promise<Maybe<string>> {
    const { batches } = await loaders.checkDetails.identityOf(result);
    return batches.length === 1 ? batches[0] : null;
  }

  @FieldResolver(() => [String], required("The batches that it pools, oldest first."))
  async batches(@Root() result: CheckResult, @Loaders() loaders: RequestLoaders): Promise<string[]> {
    return (await loaders.checkDetails.identityOf(result)).batches;
  }

  @FieldResolver(() => String, optional("The check's type, if it was sent with one."))
  async type(@Root() result: CheckResult, @Loaders() loaders: RequestLoaders): Promise<Maybe<string>> {
    return (await loaders.checkDetails.identityOf(result)).type;
  }

  @FieldResolver(() => QualityDimension, optional("The check's dimension, if it was sent with one."))
  async dimension(
    @Root() result: CheckResult,
    @Loaders() loaders: RequestLoaders,
  ): Promise<Maybe<QualityDimension>> {
    return (await loaders.checkDetails.identityOf(result)).dimension;
  }

  @FieldResolver(
    () => String,
    optional("The column that its segment is a value of, if it was sent with one."),
  )
  async groupBy(@Root() result: CheckResult, @Loaders() loaders: RequestLoaders): Promise<Maybe<string>> {
    return (await loaders.checkDetails.identityOf(result)).groupBy;
  }
}
