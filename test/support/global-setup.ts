import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openDatabase } from "../../src/store/database.js";

/** Creating an embedded database takes seconds, so it is done once and each test file copies it. */
export default async function setup({ provide }) {
  await import("../../scripts/render-graphiql.js");
  // On PostgreSQL, the few tests of the embedded database make their own.
  if (process.env.ASSAY_TEST_DATABASE_URL) return undefined;
  const dataDir = mkdtempSync(join(tmpdir(), "assay-template-"));
  await (await openDatabase({ dataDir })).close();
  provide("template", dataDir);
  return () => rmSync(dataDir, { recursive: true });
}
