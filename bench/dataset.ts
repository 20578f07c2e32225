import type { CatalogInput } from "../src/model/input/catalog.js";
import type { ResultInput } from "../src/model/input/run.js";
import { DAY, type Instant } from "../src/model/time.js";

export const DOMAINS_PER_SCALE = 20;
export const ASSETS_PER_DOMAIN = 100;
export const ATTRIBUTES_PER_ASSET = 20;
export const CHECKS_PER_ASSET = 50;

const SEED = 20_260_101;
const ROWS = 1000;
const WEIGHTS = [50, 100, 200];
const TYPES = ["not_null", "unique", "range"];

export interface Size {
  scale: number;
  runs: number;
}

/** Everything is numbered across the whole dataset, so a larger one starts with the smaller. */
export interface Check {
  no: number;
  type: string;
  weight: number;
  attributeNo: number;
  attribute: string;
  attributeWeight: number;
  assetNo: number;
}

export interface Result {
  check: Check;
  passed: number;
  failed: number;
}

export const range = (length: number, from = 0): number[] => Array.from({ length }, (_, no) => from + no);

const padded = (no: number, width: number): string => String(no).padStart(width, "0");

export const domainId = (no: number): string => `domain_${padded(no, 3)}`;
export const assetId = (no: number): string => `dw.main.table_${padded(no, 5)}`;
export const domainOf = (assetNo: number): number => Math.floor(assetNo / ASSETS_PER_DOMAIN);
export const domainsOf = ({ scale }: Size): number[] => range(scale * DOMAINS_PER_SCALE);
export const assetsOf = (domain: number): number[] => range(ASSETS_PER_DOMAIN, domain * ASSETS_PER_DOMAIN);

/** Midnight UTC of each run's day, the last being today's. */
export function runTimes({ runs }: Size): Instant[] {
  const today = Math.floor(Date.now() / DAY) * DAY;
  return range(runs).map((run) => today - (runs - 1 - run) * DAY);
}

/** From 0 up to 1, and always the same for the same two numbers. */
export function random(item: number, draw: number): number {
  let bits = Math.imul(SEED ^ item, 0x9e3779b1) + Math.imul(draw, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

const weightOf = (item: number, draw: number): number =>
  WEIGHTS[Math.floor(random(item, draw) * WEIGHTS.length)] ?? 100;

export function checksOf(assetNo: number): Check[] {
  return range(CHECKS_PER_ASSET).map((index) => {
    const no = assetNo * CHECKS_PER_ASSET + index;
    const column = index % ATTRIBUTES_PER_ASSET;
    const attributeNo = assetNo * ATTRIBUTES_PER_ASSET + column;
    return {
      no,
      type: TYPES[Math.floor(index / ATTRIBUTES_PER_ASSET)] ?? "custom",
      weight: weightOf(no, -1),
      attributeNo,
      attribute: `column_${padded(column, 2)}`,
      attributeWeight: weightOf(attributeNo, -2),
      assetNo,
    };
  });
}

/** One result for each check of the assets, a tenth of them imperfect. */
export function resultsOf(assets: number[], run: number): Result[] {
  return assets.flatMap(checksOf).map((check) => {
    const failed = random(check.no, 2 * run) < 0.1 ? Math.ceil(random(check.no, 2 * run + 1) * ROWS) : 0;
    return { check, passed: ROWS - failed, failed };
  });
}

export function resultInput({ check, passed, failed }: Result): ResultInput {
  return { asset: assetId(check.assetNo), attribute: check.attribute, check: check.type, passed, failed };
}

export function catalogOf(domain: number): CatalogInput {
  const assets = assetsOf(domain).map((no) => {
    const checks = checksOf(no);
    const attributes = checks.slice(0, ATTRIBUTES_PER_ASSET).map((first) => ({
      name: first.attribute,
      weight: first.attributeWeight,
      checks: checks
        .filter(({ attributeNo }) => attributeNo === first.attributeNo)
        .map(({ type, weight }) => ({ key: type, weight })),
    }));
    return { id: assetId(no), attributes };
  });
  return {
    assets,
    groups: [{ kind: "DOMAIN", id: domainId(domain), assets: assets.map(({ id }) => id) }],
    definitions: (["ASSET", "DOMAIN", "ORGANIZATION"] as const).map((subjectKind) => ({
      subjectKind,
      measures: [{ name: "All checks" }],
    })),
  };
}
