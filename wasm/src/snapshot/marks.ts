/**
 * Numbers a world's handles as they are written to bytes. When those come back to the same world,
 * it knows each handle for certain, though ids are given again after a restore.
 */
export class Marks {
  /** Tells this world's bytes from another's. */
  readonly owner = Math.random();
  readonly #byHandle = new WeakMap<object, number>();
  readonly #byMark = new Map<number, WeakRef<object>>();
  readonly #registry = new FinalizationRegistry((mark: number) => this.#byMark.delete(mark));
  #next = 0;

  of(handle: object): number {
    return this.#byHandle.get(handle) ?? this.#put(this.#next++, handle);
  }

  /** The handle with this mark, or else one made in its place, if nothing held it any longer. */
  find<Kind extends object>(mark: number, make: () => Kind): Kind {
    let handle = this.#byMark.get(mark)?.deref() as Kind | undefined;
    if (!handle) this.#put(mark, (handle = make()));
    return handle;
  }

  #put(mark: number, handle: object): number {
    const old = this.#byMark.get(mark);
    if (old) this.#registry.unregister(old);
    const reference = new WeakRef(handle);
    this.#byHandle.set(handle, mark);
    this.#byMark.set(mark, reference);
    this.#registry.register(handle, mark, reference);
    return mark;
  }
}
