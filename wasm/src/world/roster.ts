/** Items in order of arrival, with quick removal. */
export class Roster<Item> {
  readonly #items = new Set<Item>();
  #list: Item[] | undefined = [];

  get size(): number {
    return this.#items.size;
  }

  /** A removal leaves an array that was handed out alone, so a loop over it may remove. */
  get list(): readonly Item[] {
    return (this.#list ??= [...this.#items]);
  }

  add(item: Item): void {
    this.#items.add(item);
    this.#list?.push(item);
  }

  reset(items: readonly Item[]): void {
    const { list } = this;
    if (list.length === items.length && items.every((item, i) => item === list[i])) return;
    this.#items.clear();
    this.#list = undefined;
    for (const item of items) this.#items.add(item);
  }

  delete(item: Item): void {
    this.#items.delete(item);
    this.#list = undefined;
  }
}
