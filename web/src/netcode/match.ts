import type { World } from 'cairn-physics';
import { Channel, type Conditions } from './channel.js';
import { Peer, type Packet, type Rules } from './peer.js';

/** Two peers in one program, with nothing between them but a channel each way. */
export class Match {
  readonly peers: readonly Peer[];
  /** By sender. */
  private readonly channels: readonly Channel<Packet>[];
  private now = 0;

  constructor(
    worlds: readonly World[],
    rules: Rules,
    conditions: Conditions,
    random: () => number,
  ) {
    this.peers = worlds.map((world, player) => new Peer(world, player, rules));
    this.channels = worlds.map(() => new Channel(conditions, random));
  }

  /** One step of time. A player whose input is undefined takes no step, but still keeps in touch. */
  tick(inputs: readonly (number | undefined)[]): void {
    this.now += this.peers[0].world.timeStep;
    this.peers.forEach((peer, player) => {
      for (const packet of this.channels[1 - player].receive(this.now)) peer.receive(packet);
      const input = inputs[player];
      if (input === undefined) peer.correct();
      else peer.tick(input);
      this.channels[player].send(peer.createPacket(), this.now);
    });
  }
}
