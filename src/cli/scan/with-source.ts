import { useSource } from "../../scan/engines/index.js";
import type { Source, SourceOptions } from "../../scan/source.js";
import { interruption, printable, type Terminal } from "../terminal.js";

export function withSource<Value>(
  terminal: Terminal,
  options: SourceOptions,
  work: (source: Source) => Promise<Value>,
): Promise<Value> {
  const closed = new AbortController();
  return useSource(
    { ...options, interruption: () => interruption(terminal, closed.signal) },
    work,
    (warning) => terminal.err(`warning: ${printable(warning)}`),
  ).finally(() => closed.abort());
}
