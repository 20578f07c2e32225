import { pathToFileURL } from "node:url";
import type { SourceOptions } from "../../scan/source.js";
import { suggest, type Suggestion } from "../../scan/suggest/index.js";
import { yamlLines } from "../../scan/suggest/yaml.js";
import { packageFile } from "../../server/package-files.js";
import { jsonLines, printable, type Terminal } from "../terminal.js";
import { withSource } from "./with-source.js";

export async function printSuggestions(
  terminal: Terminal,
  schema: string | undefined,
  flags: SourceOptions & { json?: boolean },
): Promise<void> {
  const suggestions = await withSource(terminal, flags, (source) =>
    suggest(source, schema, terminal.progress),
  );
  for (const { table, warning } of suggestions)
    if (warning) terminal.err(printable(`warning: ${table} gets no checks: ${warning}`));
  const assets = suggestions.map(({ checks, warning: _warning, ...asset }) => ({
    ...asset,
    checks: checks.map(({ check }) => check),
  }));
  const lines = flags.json ? jsonLines({ assets }) : fileLines(suggestions);
  for (const line of lines) terminal.out(line);
}

export function fileLines(suggestions: Suggestion[]): string[] {
  return yamlLines(suggestions, pathToFileURL(packageFile("schema/checks.schema.json")).href).map(printable);
}
