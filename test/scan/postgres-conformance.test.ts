import { createTables, describeConformance } from "./conformance/index.js";
import { useDatabase } from "./source.js";

const tables = createTables("conformance", { double: "double precision" });
const { from } = useDatabase(["CREATE SCHEMA conformance", ...tables].join(";\n"));

describeConformance("PostgreSQL", { from, schema: "conformance" });
