/** No stored text contains it. */
const END = "\0";

/** Items by text. Searching the texts as one string is many times faster than trying each. */
export class ValueIndex<Item> {
  private readonly joined: string;

  constructor(private readonly byValue: ReadonlyMap<string, Item[]>) {
    this.joined = ["", ...byValue.keys(), ""].join(END);
  }

  containing(part: string): [value: string, items: Item[]][] {
    if (part === "") return [...this.byValue];
    const { joined } = this;
    const found: [string, Item[]][] = [];
    for (let at = joined.indexOf(part); at !== -1;) {
      const end = joined.indexOf(END, at);
      const value = joined.slice(joined.lastIndexOf(END, at) + 1, end);
      found.push([value, this.byValue.get(value) ?? []]);
      at = joined.indexOf(part, end);
    }
    return found;
  }
}
