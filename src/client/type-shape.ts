/** What a cache needs to know about one object type. `npm run generate` derives it from the schema. */
export interface TypeShape {
  /** The fields that can identify it, the best first. Without any, it is kept inside its parent. */
  keys?: string[];
  /** Its fields that give a page of a connection. */
  connections?: string[];
  /** Its fields that give a plain list of objects. */
  lists?: string[];
}
