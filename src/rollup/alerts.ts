import type { Estate } from "../model/catalog/estate.js";
import { checksIn } from "../model/catalog/layout.js";
import { reachable } from "../model/collections.js";
import type { Asset, Collection, Pipeline, Spot } from "../model/subjects.js";
import { type Alert, type AlertQuery, countsOfAlerts, pagesOfAlerts } from "../store/queries/alert-lists.js";
import type { Sql } from "../store/sql.js";
import type { List } from "./lists/list.js";
import { listLoader } from "./loaders.js";
import type { Sheets } from "./sheets.js";

export type { Alert };

export type AlertHolder = Asset | Pipeline | Collection;

/** Alerts for one request. */
export class Alerts {
  private readonly lists;

  constructor(
    sql: Sql,
    private readonly estate: Estate,
    private readonly sheets: Sheets,
  ) {
    this.lists = listLoader(sql, pagesOfAlerts, countsOfAlerts);
  }

  /** Those about a subject or anything in it, newest first. */
  of(holder: AlertHolder, open: boolean | null | undefined): List<Alert> {
    const query = async (): Promise<AlertQuery> => ({ ...(await this.scopeOf(holder)), open });
    return {
      name: "alerts",
      keyShape: ["number"],
      keyOf: ({ no }) => [no],
      page: (wanted) => this.lists(query()).page(wanted),
      count: () => this.lists(query()).count(),
    };
  }

  private async scopeOf(holder: AlertHolder): Promise<AlertQuery> {
    if (holder.subjectKind === "ORGANIZATION") return {};
    if (holder.subjectKind === "ASSET" || holder.subjectKind === "PIPELINE") return { entries: [holder.no] };
    const family = [...reachable([holder], (group) => this.estate.childrenOf(group))];
    const attributes = this.estate.attributesOf(holder);
    const inAttributes = await Promise.all(attributes.map((spot) => this.uidsIn(spot)));
    return {
      entries: this.estate.assetsOf(holder).map(({ no }) => no),
      subjects: family.map(({ uid }) => uid).concat(inAttributes.flat()),
      partOf: attributes.map(({ asset }) => asset.no),
    };
  }

  private async uidsIn(spot: Spot): Promise<string[]> {
    const { layout } = await this.sheets.of(spot.asset.no);
    const attribute = layout.attributeByNo[spot.attribute ?? -1];
    return attribute ? [attribute, ...attribute.keys, ...checksIn(layout, spot)].map(({ uid }) => uid) : [];
  }
}
