import { writeFileSync } from "node:fs";
import { printSubgraphSchema } from "../src/graphql/schema.js";

writeFileSync(new URL("../schema/schema.graphql", import.meta.url), printSubgraphSchema());
