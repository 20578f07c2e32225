import { writeFileSync } from "node:fs";
import { ScoresView } from "../src/graphql/federation/scores-view.js";
import { printSubgraphSchema } from "../src/graphql/schema.js";

writeFileSync(new URL("../schema/schema.graphql", import.meta.url), printSubgraphSchema());
writeFileSync(new URL("../schema/scores.graphql", import.meta.url), new ScoresView({}).sdl());
