import { parseAttributeRef, type AttributeRef } from "../../model/catalog/entry.js";
import {
  type Description,
  type Fields,
  type Item,
  itemsOf,
  listIn,
  numberIn,
  ROOT,
} from "../../model/catalog/fields.js";
import type { Fingerprint } from "../../model/catalog/fingerprint.js";
import { distinct, required } from "../../model/collections.js";
import { fold } from "../../model/ids.js";
import type { FactSubject } from "../../store/queries/source-values.js";
import type { OpenEntry } from "../catalog/open-entry.js";
import { freeKey } from "../identity/check-numbers.js";

const ASSET_LISTS = ["upstream", "alsoChecks", "assets", "addAssets", "removeAssets", "inputs", "outputs"];

/** The numbers that an asset's attributes, checks and fingerprints get in the asset that it is merged into. */
export class Renumbering {
  /** By old number. Making them adds to the target what it lacks. */
  readonly attributes: number[] = [];
  readonly checks: number[] = [];
  readonly fingerprintOffset: number;

  constructor(
    readonly source: OpenEntry,
    readonly target: OpenEntry,
  ) {
    this.fingerprintOffset = target.fingerprints.all.length;
    for (const { name, formerNames = [], parent } of source.contents.attributes) {
      const holder = this.attribute(parent) ?? undefined;
      const no = target.attributeNo(name, holder);
      target.addFormerNames(no, formerNames);
      this.attributes.push(no);
    }
    this.joinChecks();
  }

  item(item: Item): Item {
    const no = numberIn(item);
    if (item === ROOT) return ROOT;
    if (item.startsWith("~")) return `~${no + this.fingerprintOffset}`;
    return item.startsWith("#") ? `#${required(this.attribute(no), "an attribute")}` : `@${this.check(no)}`;
  }

  fingerprint(one: Fingerprint): Fingerprint {
    return {
      ...one,
      no: one.no + this.fingerprintOffset,
      attributeNo: this.attribute(one.attributeNo),
      ownChecks: one.ownChecks.map((no) => this.check(no)),
      assignments: one.assignments.map(({ from, checkNo }) => ({ from, checkNo: this.check(checkNo) })),
    };
  }

  subject([checkNo, attributeNo, type, dimension, groupBy, fingerprintNo]: FactSubject): FactSubject {
    const own: FactSubject = [
      checkNo === null ? null : this.check(checkNo),
      this.attribute(attributeNo),
      type,
      dimension,
      groupBy,
    ];
    if (fingerprintNo !== undefined) own.push(fingerprintNo + this.fingerprintOffset);
    return own;
  }

  /** What was said of the source, as said of the target. */
  description(description: Description): Description {
    return Object.fromEntries(
      itemsOf(description).map(([item, fields]) => [this.item(item), this.links(fields, this.target.no)]),
    );
  }

  /** The fields of the entry `owner`, with the target wherever they named the source. No asset links to itself. */
  links<Linking extends Fields>(fields: Linking, owner: number): Linking {
    const { source, target } = this;
    const linked: Fields = { ...fields };
    for (const name of ASSET_LISTS.filter((list) => fields[list])) {
      const numbers = distinct(listIn(fields, name).map((no) => (no === source.no ? target.no : no)));
      linked[name] = numbers.filter((no) => no !== owner);
    }
    if (fields.attributes) {
      const refs = (listIn(fields, "attributes") as AttributeRef[]).map((ref) => {
        const { assetNo, attributeNo } = parseAttributeRef(ref);
        return assetNo === source.no ? `${target.no}#${this.attribute(attributeNo)}` : ref;
      });
      linked.attributes = distinct(refs);
    }
    return linked as Linking;
  }

  private attribute(no: number | null | undefined): number | null {
    return this.attributes[no ?? -1] ?? null;
  }

  private check(no: number): number {
    return required(this.checks[no], "a check");
  }

  /** By fingerprint, and by key where one of the two has none. Two different checks stay two, whatever their keys. */
  private joinChecks(): void {
    const { source, target } = this;
    const testOf = (attributeNo: number | null, { origin, text }: Fingerprint): string =>
      `${attributeNo}\0${fold(origin ?? "")}\0${text}`;
    const theirs = new Map(
      target.fingerprints.all.map((one) => [testOf(one.attributeNo, one), one.assignments.at(-1)?.checkNo]),
    );
    const taken = new Set<number>();
    const join = (own: number, their: number | undefined): void => {
      if (their === undefined || taken.has(their) || this.checks[own] !== undefined) return;
      this.checks[own] = their;
      taken.add(their);
    };
    for (const one of source.fingerprints.all) {
      const own = one.assignments.at(-1)?.checkNo;
      if (own !== undefined) join(own, theirs.get(testOf(this.attribute(one.attributeNo), one)));
    }
    const [ownOwned, theirOwned] = [source, target].map(
      ({ fingerprints }) => new Set(fingerprints.all.flatMap(({ ownChecks }) => ownChecks)),
    );
    source.contents.checks.forEach(({ key, attribute }, no) => {
      const holder = this.attribute(attribute) ?? undefined;
      const their = target.checkKeyed(key, holder);
      if (their !== undefined && !(ownOwned?.has(no) && theirOwned?.has(their))) join(no, their);
      const isFree = (candidate: string): boolean => target.checkKeyed(candidate, holder) === undefined;
      if (this.checks[no] === undefined) join(no, target.addCheck(freeKey(key, [key], isFree), holder));
    });
  }
}
