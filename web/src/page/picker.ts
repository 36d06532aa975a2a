import { fragmentOfExample } from './address.js';
import { CATALOG } from './catalog.js';
import { element } from './elements.js';

/** The row of links to the scenes of the catalog. Following one changes the fragment. */
export class Picker {
  private readonly links = new Map<string, HTMLAnchorElement>();
  private current: string | undefined;

  constructor() {
    for (const [id, scene] of CATALOG) {
      const link = document.createElement('a');
      link.href = fragmentOfExample(id);
      link.textContent = scene.name ?? id;
      this.links.set(id, link);
    }
    element('scenes').append(...this.links.values());
    addEventListener('resize', () => this.mark(this.current));
  }

  /** `id` is undefined for a scene that came from a link. */
  mark(id: string | undefined): void {
    this.current = id;
    for (const [own, link] of this.links) {
      link.ariaCurrent = own === id ? 'page' : null;
      if (own === id) link.scrollIntoView({ block: 'nearest', inline: 'center' });
    }
  }

  /** Opens the next scene (1) or the previous one (-1). */
  turn(by: 1 | -1): void {
    const ids = [...this.links.keys()];
    const from = this.current === undefined ? Math.min(0, -by) : ids.indexOf(this.current);
    location.hash = fragmentOfExample(ids.at((from + by) % ids.length)!);
  }
}
