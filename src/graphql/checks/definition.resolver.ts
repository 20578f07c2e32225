import { FieldResolver, Resolver, Root } from "type-graphql";
import { distinct } from "../../model/collections.js";
import { fold } from "../../model/ids.js";
import type { Asset, Check } from "../../model/subjects.js";
import type { Json } from "../../model/vocabulary.js";
import type { RequestLoaders } from "../../reads/request-loaders.js";
import { AssetType } from "../assets/asset.type.js";
import { Loaders } from "../common/loaders.js";
import { type Maybe, optional, required } from "../common/options.js";
import { JsonValue } from "../common/scalars.js";
import { CheckType } from "./check.type.js";

/** What a check tests. */
@Resolver(() => CheckType)
export class CheckDefinitionResolver {
  @FieldResolver(
    () => JsonValue,
    optional(
      "What it tests, as its tool gave it with its latest results: `test`, `arguments`, `filter`, `description`.",
    ),
  )
  async definition(@Root() check: Check, @Loaders() loaders: RequestLoaders): Promise<Maybe<Json>> {
    return (await loaders.checkDetails.definitionOfCheck(check))?.definition;
  }

  @FieldResolver(
    () => String,
    optional(
      "SQL that selects its failing rows, if that came with its `definition`. Null without the write role.",
    ),
  )
  async failingRowsQuery(@Root() check: Check, @Loaders() loaders: RequestLoaders): Promise<Maybe<string>> {
    return (await loaders.checkDetails.definitionOfCheck(check))?.failingRowsQuery;
  }

  @FieldResolver(
    () => String,
    optional("What identifies it to its tool, as of its newest result. Null if its key does."),
  )
  async fingerprint(@Root() check: Check, @Loaders() loaders: RequestLoaders): Promise<Maybe<string>> {
    return (await loaders.checkDetails.fingerprintsOf(check))[0]?.text;
  }

  @FieldResolver(() => String, optional("The server or data source that it checks, if its results name one."))
  async origin(@Root() check: Check, @Loaders() loaders: RequestLoaders): Promise<Maybe<string>> {
    return (await loaders.checkDetails.fingerprintsOf(check))[0]?.origin;
  }

  @FieldResolver(() => [String], required("The other keys that its tool has given it."))
  async aliases(@Root() check: Check, @Loaders() loaders: RequestLoaders): Promise<string[]> {
    const fingerprints = await loaders.checkDetails.fingerprintsOf(check);
    return distinct(fingerprints.flatMap(({ aliases }) => aliases)).filter(
      (alias) => fold(alias) !== fold(check.key),
    );
  }

  @FieldResolver(
    () => [AssetType],
    required("The other assets that it reads, such as the parent of a foreign key."),
  )
  alsoChecks(@Root() check: Check, @Loaders() { catalog }: RequestLoaders): Asset[] {
    return check.alsoChecks.flatMap((no) => catalog.asset(no) ?? []);
  }
}
