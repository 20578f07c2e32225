import {
  Column,
  type ColumnOptions,
  DefaultNamingStrategy,
  JoinColumn,
  ManyToOne,
  type ObjectType,
  PrimaryColumn,
  type RelationOptions,
  type Table,
  type ValueTransformer,
} from "typeorm";
import { snakeCase } from "typeorm/util/StringUtils.js";
import type { Instant } from "../../model/time.js";

const asNumber: ValueTransformer = {
  to: (value: unknown) => value,
  from: (value: string | null) => (value === null ? null : Number(value)),
};

/** Times are milliseconds since 1970, which pg reads several times faster than timestamps. */
export function bigint(options: ColumnOptions = {}): ColumnOptions {
  return { type: "bigint", transformer: asNumber, ...options };
}

/** A value that nobody gave is null. Defaults are filled in when it is read. */
export function Optional(type: ColumnOptions["type"], options: ColumnOptions = {}): PropertyDecorator {
  return Column({ type, nullable: true, ...options });
}

/**
 * A relation with its foreign key, from these columns to the properties of `target`. The key is checked at the
 * commit, because a write stores its facts before it knows what they mean for the catalog.
 */
export function BelongsTo<Target>(
  target: () => ObjectType<Target>,
  columns: Record<string, keyof Target & string>,
  inverse?: keyof Target & string,
  more?: RelationOptions,
): PropertyDecorator {
  const joins = Object.entries(columns).map(([name, referencedColumnName]) => ({
    name,
    referencedColumnName,
  }));
  const options = { deferrable: "INITIALLY DEFERRED", ...more } as const;
  return (entity, property) => {
    (inverse ? ManyToOne(target, inverse, options) : ManyToOne(target, options))(entity, property);
    JoinColumn(joins)(entity, property);
  };
}

/** A row that holds from `validFrom` up to but not including `validTo`. The current one has no end. */
export abstract class TimeRange {
  @PrimaryColumn({ type: "bigint", transformer: asNumber })
  validFrom!: Instant;

  @Column(bigint({ nullable: true }))
  validTo!: Instant | null;
}

/** Columns in snake case, and foreign keys as PostgreSQL names them. */
export class PostgresNaming extends DefaultNamingStrategy {
  override columnName(property: string, given: string | undefined, prefixes: string[]): string {
    return given ?? [...prefixes, property].map((part) => snakeCase(part)).join("_");
  }

  override foreignKeyName(table: Table | string, columns: string[]): string {
    return `${this.getTableName(table)}_${columns.join("_")}_fkey`;
  }
}
