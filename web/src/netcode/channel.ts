export interface Conditions {
  /** s, one way. */
  delay: number;
  /** s, the most that is added to that at random. Packets may overtake each other. */
  jitter: number;
  /** The share of packets that never arrive. */
  loss: number;
}

/** One direction of a bad network, like an unreliable and unordered WebRTC data channel. */
export class Channel<Packet> {
  private flying: { packet: Packet; due: number }[] = [];

  constructor(
    private readonly conditions: Conditions,
    private readonly random: () => number,
  ) {}

  send(packet: Packet, now: number): void {
    const { delay, jitter, loss } = this.conditions;
    if (this.random() < loss) return;
    this.flying.push({ packet, due: now + delay + jitter * this.random() });
  }

  receive(now: number): Packet[] {
    const arrived = this.flying.filter(({ due }) => due <= now);
    this.flying = this.flying.filter(({ due }) => due > now);
    return arrived.toSorted((a, b) => a.due - b.due).map(({ packet }) => packet);
  }
}
