import { useSource } from "../../scan/engines/index.js";
import type { Source, SourceOptions } from "../../scan/source.js";
import { printable, type Terminal } from "../terminal.js";

export function withSource<Value>(
  terminal: Terminal,
  options: SourceOptions,
  work: (source: Source) => Promise<Value>,
): Promise<Value> {
  return useSource(options, work, (warning) => terminal.err(`warning: ${printable(warning)}`));
}
