import type { ColumnOptions, ValueTransformer } from "typeorm";

const asNumber: ValueTransformer = {
  to: (value: unknown) => value,
  from: (value: string | null) => (value === null ? null : Number(value)),
};

/** Times are milliseconds since 1970, which pg reads several times faster than timestamps. */
export function bigint(name: string, options: ColumnOptions = {}): ColumnOptions {
  return { type: "bigint", name, transformer: asNumber, ...options };
}
