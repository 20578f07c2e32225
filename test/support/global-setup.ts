import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { openDatabase } from "../../src/store/database.js";
import { TIERING_FLAG } from "./v8-flags.js";

/** Creating an embedded database takes seconds, so it is done once and the tests copy it. */
export default async function setup({ provide }) {
  await import("../../scripts/build-scorecard.js");
  const scratch = mkdtempSync(join(tmpdir(), "assay-test-"));
  provide("scratch", scratch);
  // On PostgreSQL, the few tests of the embedded database make their own.
  if (!process.env.ASSAY_TEST_DATABASE_URL) {
    setFlagsFromString(TIERING_FLAG);
    const dataDir = join(scratch, "template");
    await (await openDatabase({ dataDir })).close();
    provide("template", dataDir);
  }
  return () => rmSync(scratch, { recursive: true });
}
