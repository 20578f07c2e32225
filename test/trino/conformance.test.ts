import { beforeAll } from "vitest";
import { createTables, describeConformance } from "../scan/conformance/index.js";
import { emptySchema, sql, url } from "./support.js";

beforeAll(async () => {
  await emptySchema("conformance");
  for (const statement of createTables("conformance")) await sql(statement);
}, 180_000);

describeConformance("Trino", { from: () => url, schema: "conformance" });
