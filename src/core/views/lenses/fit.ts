import { MultiMap } from '../../base/multi-map';
import { SEPARATOR } from '../wording';
import type { Lens } from './lens';

/** In characters: what a window of 1280 px shows of one line, with the sidebar and the minimap open. */
const ROOM = 120;

/** Where a line's lenses would run off the screen, the longest lose their last, least needed parts. */
export function fitToScreen(lenses: Lens[]): void {
  const byLine = new MultiMap<Lens>();
  for (const lens of lenses) byLine.add(String(lens.range.start.line), lens);
  for (const line of byLine.keys()) {
    const together = [...byLine.get(line)];
    while (together.map(({ title }) => title).join(' | ').length > ROOM) {
      const [longest] = together
        .filter(({ title }) => title.includes(SEPARATOR))
        .sort((a, b) => b.title.length - a.title.length);
      if (!longest) break;
      longest.title = longest.title.slice(0, longest.title.lastIndexOf(SEPARATOR));
    }
  }
}
