import { Authorized, Ctx, getMetadataStorage, type MiddlewareFn, UseMiddleware } from "type-graphql";
import { expect, it, onTestFinished } from "vitest";
import { AssetType } from "../../src/graphql/assets/asset.type.js";
import { buildAssaySchema } from "../../src/graphql/schema.js";
import { WriteResolver } from "../../src/graphql/writes/write.resolver.js";

const middleware: MiddlewareFn = (_, next) => next();
const { prototype } = WriteResolver;

it.each<[string, () => unknown]>([
  ["@Authorized on WriteResolver.recordRun", () => Authorized()(prototype, "recordRun")],
  ["@Authorized on WriteResolver", () => Authorized()(WriteResolver)],
  ["@Authorized on AssetType.owner", () => Authorized()(AssetType.prototype, "owner")],
  ["@UseMiddleware on WriteResolver.recordRun", () => UseMiddleware(middleware)(prototype, "recordRun")],
  ["@UseMiddleware on WriteResolver", () => UseMiddleware(middleware)(WriteResolver)],
  [
    "@Root or @Ctx with a property name on WriteResolver.recordRun",
    () => Ctx("caller")(prototype, "recordRun", 3),
  ],
])("refuses to build a schema that would skip %s", (use, decorate) => {
  const storage = getMetadataStorage();
  buildAssaySchema();
  const before = storage.clone();
  onTestFinished(() => void Object.assign(storage, before));

  decorate();

  expect(buildAssaySchema).toThrow(`would skip ${use}. `);
});
