// Needs a development dependency, so only the build and a source checkout load this file.
import { readdir, readFile } from "node:fs/promises";
import { renderGraphiQL } from "@graphql-yoga/render-graphiql";

const EXAMPLES = new URL("../../schema/examples/", import.meta.url);

/** One page that needs no network, with a tab for each example operation, in the order of their file names. */
export async function renderPage(): Promise<string> {
  const files = (await readdir(EXAMPLES)).filter((file) => file.endsWith(".graphql")).sort();
  const queries = await Promise.all(files.map((file) => readFile(new URL(file, EXAMPLES), "utf8")));
  const options = { title: "Assay", logo: " ", defaultTabs: queries.map((query) => ({ query })) };
  return renderGraphiQL(options);
}
