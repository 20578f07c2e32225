/** Where inside an asset something is: an attribute, one of its JSON keys, or a check on any of the three. */
export interface Place {
  attribute?: string | undefined;
  path?: string | undefined;
  check?: string | undefined;
}

/** Ids match ignoring letter case; this is the form in which they are compared. */
export function fold(id: string): string {
  return id.toLowerCase();
}

const RESERVED = /[%#@]/g;
const HAS_RESERVED = /[%#@]/;
const ESCAPED = /%(25|23|40)/g;
const NESTED_ID = /^([^#@]+)(?:#([^#@]+)(?:#([^#@]+))?)?(?:@([^#@]+))?$/;

export function encodePart(part: string): string {
  // Hardly any name needs it, and looking costs far less than replacing.
  return HAS_RESERVED.test(part) ? part.replace(RESERVED, encodeURIComponent) : part;
}

function decodePart(part: string): string {
  return part.replace(ESCAPED, decodeURIComponent);
}

/** What follows the asset in an id, such as `#email@not_null`. It is empty for the asset itself. */
export function localId({ attribute, path, check }: Place): string {
  return (
    (attribute === undefined ? "" : `#${encodePart(attribute)}`) +
    (path === undefined ? "" : `#${encodePart(path)}`) +
    (check === undefined ? "" : `@${encodePart(check)}`)
  );
}

/** The id of an attribute, key or check. */
export function nestedId(assetId: string, place: Place): string {
  return encodePart(assetId) + localId(place);
}

export function parseNestedId(id: string): { asset: string; place: Place } | undefined {
  const [asset, attribute, path, check] = (NESTED_ID.exec(id) ?? [])
    .slice(1)
    .map((part: string | undefined) => part && decodePart(part));
  return asset === undefined ? undefined : { asset, place: { attribute, path, check } };
}
