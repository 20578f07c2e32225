/** Why a cell cannot be read. */
export class Fault {
  constructor(
    readonly message: string,
    /** The cell is valid but can be read in two ways, so skipping it would lose good data. */
    readonly ambiguous = false,
  ) {}
}

/** A convention of a file, such as its decimal mark: learned from clear cells, and used for ambiguous ones. */
export class Convention<Choice> {
  /** Whether a cell changed what is known after an ambiguous one was read, so the file must be read again. */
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
