import { traitsOf } from "../model/check-types.js";
import { isPresent, required } from "../model/collections.js";
import { fold } from "../model/ids.js";
import type { Cast } from "./casts.js";
import type { AnyCheck } from "./checks-schema.js";
import type { Dialect } from "./dialect.js";
import { type CheckMeasure, COPIES, countRows, predicatesOf, type RowFilter } from "./measure.js";
import { CheckError } from "./source.js";
import { countThrough, enclosed, identifier, namesIn } from "./sql.js";
import { requireColumn, type Table } from "./tables.js";
import { type Value, valueOf } from "./values.js";

/** The rows and values that one check looks at, and the ways of counting them that the types share. */
export class CheckScope {
  private readonly groupBy: Value | undefined;
  private readonly own: Record<string, Value>;
  private readonly filters: RowFilter[] = [];

  constructor(
    readonly table: Table,
    private readonly check: AnyCheck,
    /** Finds another table that the file names. */
    readonly tableNamed: (name: string) => Table,
  ) {
    const { column, path, groupBy, where, ignore } = check;
    this.groupBy = groupBy === undefined ? undefined : valueOf(requireColumn(table, groupBy));
    this.own = column === undefined ? {} : this.valuesOf([column], path);
    if (where) this.filters.push([null, this.inScope(where)], ...this.typesFit(where));
    if (ignore) this.filters.push(...this.typesFit(ignore));
    if (ignore) this.filters.push(["ignored", `NOT coalesce(${enclosed(ignore)}, false)`]);
    for (const { parsed } of Object.values(this.own))
      if (parsed) this.filters.push(["miscast", parsed.guard]);
  }

  get dialect(): Dialect {
    return this.table.dialect;
  }

  get value(): Value {
    return required(Object.values(this.own)[0], "the check's column");
  }

  /** By name. Without names, the check's own column. */
  valuesOf(columns?: string[], path?: string): Record<string, Value> {
    const named = columns?.map((written) => {
      const column = requireColumn(this.table, written);
      const value = valueOf(column, path);
      // To a data contract, a blank is a value like any other.
      const filled = "terms" in this.check ? `${value.sql} IS NOT NULL` : value.filled;
      return [[column.name, path].filter(isPresent).join("."), { ...value, filled }] as const;
    });
    return named ? Object.fromEntries(named) : this.own;
  }

  /** The SQL conditions under which a row is in scope and then passes these filters. */
  predicates(filters: RowFilter[] = []): string[] {
    return predicatesOf([...this.filters, ...filters]);
  }

  /** Sets aside the values that are empty, and those that cannot be read. */
  usable({ guard }: Partial<Cast> = {}): RowFilter[] {
    return [["empty", this.value.filled], ...(guard ? [["miscast", guard] satisfies RowFilter] : [])];
  }

  rows(filters: RowFilter[], shown = this.own): CheckMeasure {
    const empty = traitsOf(this.check.type).skipsNulls ? [] : (["empty"] as const);
    return countRows([...this.filters, ...filters], shown, ["failed", "miscast", ...empty]);
  }

  /** Each usable value must meet a condition. */
  values(condition: string, read?: Cast): CheckMeasure {
    return this.rows([...this.usable(read), ["failed", condition]]);
  }

  /** Of the rows that pass the filters, those that share these values with another row fail. */
  unrepeated(values: Value[], filters: RowFilter[], shown: Record<string, Value>): CheckMeasure {
    const partition = [this.groupBy, ...values].filter(isPresent).map(({ sql }) => sql);
    return {
      ...this.rows([...filters, ["failed", `${COPIES} = 1`]], shown),
      copies: `${countThrough(this.predicates(filters))} OVER (PARTITION BY ${partition.join(", ")})`,
    };
  }

  /** Adds to a type's measure what the fields of every check ask for. */
  complete(measure: CheckMeasure): CheckMeasure {
    const { where, ignore } = this.check;
    const fragments = [
      where,
      ignore,
      this.check.type === "custom" ? this.check.expression : undefined,
    ].filter(isPresent);
    const parsing = Object.values(this.own).flatMap(({ parsed }) => parsed?.join ?? []);
    return {
      ...measure,
      groupBy: this.groupBy,
      rowsInScope: this.groupBy && countThrough(where ? [this.inScope(where)] : []),
      joins: [...parsing, ...(measure.joins ?? [])],
      probes: [...fragments.flatMap((fragment) => this.probesOf(fragment)), ...(measure.probes ?? [])],
      hasOwnSql: fragments.length > 0 || measure.hasOwnSql,
    };
  }

  /** SQL from the file cannot judge a row in which a column that it mentions does not fit its inferred type. */
  typesFit(fragment: string): RowFilter[] {
    const names = namesIn(fragment).map(fold);
    return this.table.columns
      .filter(({ inferred, attribute }) => inferred && names.includes(fold(attribute)))
      .map((column) => [
        "miscast",
        `(${identifier(column.attribute)} IS NOT NULL OR ${valueOf(column).filled} IS NOT TRUE)`,
      ]);
  }

  private inScope(where: string): string {
    const unknown = predicatesOf(this.typesFit(where)).map((fits) => `NOT ${fits} OR `);
    return unknown.length === 0 ? enclosed(where) : `(${unknown.join("")}${enclosed(where)})`;
  }

  /** SQL that parses inside both kinds of bracket closes neither, so it cannot reach into another check. */
  probesOf(fragment: string): string[] {
    const [escape] = this.dialect.forbidden?.exec(fragment) ?? [];
    if (escape) throw new CheckError(`${escape} cannot be used in a read-only scan`);
    return [
      `SELECT 1 FROM ${this.table.sql} WHERE ${enclosed(fragment)} LIMIT 0`,
      `SELECT ARRAY[${fragment}\n] FROM ${this.table.sql} LIMIT 0`,
    ];
  }
}
