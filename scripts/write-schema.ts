import { writeFileSync } from "node:fs";
import { NamespacedView } from "../src/graphql/federation/namespaced-view.js";
import { ScoresView } from "../src/graphql/federation/scores-view.js";
import { declaredSchema, printClientSchema, printSubgraphSchema } from "../src/graphql/schema.js";
import { checksJsonSchema } from "../src/scan/checks-schema.js";
import { printSchemaShape } from "./schema-shape.js";

writeFileSync(new URL("../schema/schema.graphql", import.meta.url), printSubgraphSchema());
writeFileSync(new URL("../schema/scores.graphql", import.meta.url), new ScoresView({}).sdl());
writeFileSync(new URL("../schema/namespaced.graphql", import.meta.url), new NamespacedView({}).sdl());
writeFileSync(
  new URL("../schema/checks.schema.json", import.meta.url),
  `${JSON.stringify(checksJsonSchema(), null, 2)}\n`,
);
writeFileSync(new URL("../schema/client.graphql", import.meta.url), printClientSchema());
writeFileSync(
  new URL("../src/client/generated/schema-shape.ts", import.meta.url),
  printSchemaShape(declaredSchema()),
);
