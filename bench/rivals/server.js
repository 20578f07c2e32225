// PostGraphile over one schema of scores.sql, with the options that its documentation advises for speed.
import { createServer } from "node:http";
import { argv, stdout } from "node:process";
import simplify from "@graphile-contrib/pg-simplify-inflector";
import { postgraphile } from "postgraphile";

const [url, schema] = argv.slice(2);

const handler = postgraphile({ connectionString: url, options: "-c jit=off" }, schema, {
  appendPlugins: [simplify],
  simpleCollections: "only",
  graphileBuildOptions: { pgOmitListSuffix: true },
  disableDefaultMutations: true,
  disableQueryLog: true,
  dynamicJson: true,
  legacyRelations: "omit",
  setofFunctionsContainNulls: false,
});
await handler.getGraphQLSchema();

const server = createServer(handler).listen(0, "127.0.0.1", () =>
  stdout.write(`http://127.0.0.1:${server.address().port}/graphql\n`),
);
