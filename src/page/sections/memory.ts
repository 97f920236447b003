import type { PageData } from '../../core/views/page/types';
import { card, control, el, meter } from '../dom';
import type { Child } from '../dom';

export function drawMemory({ memory }: PageData): Child {
  if (!memory) return undefined;
  const bars = memory.bars.map(({ label, figure, segments, note, link }) => {
    const title = el(
      'p',
      'gate',
      control(label, link, { children: label }),
      el('strong', '', figure),
    );
    return el('div', 'bar', title, meter(...segments), el('p', 'muted', note));
  });
  return card('Memory', memory.verdict, ...bars);
}
