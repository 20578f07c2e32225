/** Why a cell cannot be read. */
export class Fault {
  constructor(
    readonly message: string,
    /** The cell is sound but has two readings, so skipping it would lose good data. */
    readonly ambiguous = false,
  ) {}
}

/** A habit of a file, such as its decimal mark, which its plain cells show and its ambiguous cells need. */
export class Convention<Choice> {
  /** Whether a cell showed something new after another had relied on what was known. */
  revised = false;
  #reliedOn = false;
  readonly #shown = new Set<Choice>();

  constructor(readonly declared?: Choice) {}

  show(choice: Choice): void {
    if (this.declared !== undefined || this.#shown.has(choice)) return;
    this.#shown.add(choice);
    this.revised ||= this.#reliedOn;
  }

  /** Gives nothing where the cells disagree, and `usual` where they show nothing. */
  settle(usual?: Choice): Choice | undefined {
    this.#reliedOn = true;
    if (this.#shown.size === 0) return this.declared ?? usual;
    return this.#shown.size === 1 ? this.#shown.values().next().value : undefined;
  }
}
