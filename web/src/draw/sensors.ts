import type { Body } from 'cairn-physics';

/** Tells which sensors have something inside. It asks only those that an event has named. */
export class SensorWatch {
  private readonly subscriptions = new Map<Body, (() => void)[]>();
  private readonly stirred = new Set<Body>();

  add(body: Body): void {
    const stir = () => this.stirred.add(body);
    this.subscriptions.set(body, [body.on('sensorEnter', stir), body.on('sensorExit', stir)]);
    stir();
  }

  delete(body: Body): void {
    for (const unsubscribe of this.subscriptions.get(body) ?? []) unsubscribe();
    this.subscriptions.delete(body);
    this.stirred.delete(body);
  }

  stirAll(): void {
    for (const body of this.subscriptions.keys()) this.stirred.add(body);
  }

  /** Each sensor that may have filled or emptied since the last call. */
  *takeChanges(): Iterable<[body: Body, child: number, isOccupied: boolean]> {
    for (const body of this.stirred) {
      const occupied = new Set(body.getContacts().map(({ child }) => child));
      for (const child of body.colliders.keys()) {
        if (body.getSurface(child).sensor) yield [body, child, occupied.has(child)];
      }
    }
    this.stirred.clear();
  }
}
