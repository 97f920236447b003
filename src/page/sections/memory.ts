import type { Memory } from '../../core/views/page/types';
import { card, control, el, placed } from '../dom';
import type { Child } from '../dom';

export function drawMemory(memory: Memory | undefined): Child {
  if (!memory) return undefined;
  const totals = memory.bars.map(({ parts }) => parts.reduce((sum, part) => sum + part.tokens, 0));
  const longest = Math.max(1, ...totals);
  const bars = memory.bars.map(({ label, figure, parts, link }, index) => {
    const isIndex = index === 0;
    const segments = parts.map(({ tokens }) =>
      placed(el('span', isIndex ? 'memory' : 'overhead'), { width: tokens / longest }),
    );
    const detail = parts.map((part) => `${part.label} ${part.figure}`).join(' · ');
    return el(
      'div',
      'bar',
      el('p', 'gate', control(label, link, '', label), el('strong', '', figure)),
      el('div', 'meter thick', ...segments),
      el('p', 'muted', isIndex ? memory.note : detail),
    );
  });
  return card('Memory: the index against all that it lists', memory.verdict, ...bars);
}
