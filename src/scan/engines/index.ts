import type { Source, SourceOptions } from "../source.js";
import { PostgresSource } from "./postgres/source.js";
import { TrinoSource } from "./trino/source.js";

type Warn = (message: string) => void;

function open(options: SourceOptions, warn?: Warn): Promise<Source> {
  if (/^trino:/i.test(options.from)) return TrinoSource.open(options);
  return PostgresSource.open(options, warn);
}

/** Connects to the engine that `from` names, for as long as `work` takes. */
export async function useSource<Value>(
  options: SourceOptions,
  work: (source: Source) => Promise<Value>,
  warn?: Warn,
): Promise<Value> {
  const source = await open(options, warn);
  try {
    return await work(source);
  } finally {
    await source.close();
  }
}
