import { h } from 'preact';
import type { Saving, SurfacePage } from '../../core/views/page/types';
import { card, control, el, meter } from '../dom';
import type { Child } from '../dom';
import { editor } from '../editor';

const TITLE = 'How to lower it';
/** The rest are folded away. */
const SHOWN = 8;

/** `savings` is absent while the editor works the plan out. */
export function drawSavings({ id: surface, rows, savings }: SurfacePage): Child {
  if (rows.length === 0) return undefined;
  if (!savings) return card(TITLE, 'Measuring each step…');
  const { lead, steps, canApply } = savings;
  const most = Math.max(...steps.map(({ net }) => net));
  const listOf = (some: typeof steps): Child =>
    el('ol', 'savings', ...some.map((step) => drawStep(step, most)));
  const rest = steps.slice(SHOWN);
  const summary = el('summary', 'muted', `${rest.length} more`);
  const onClick = (): void => editor?.postMessage({ type: 'plan', surface });
  return card(
    TITLE,
    lead,
    steps.length > 0 && listOf(steps.slice(0, SHOWN)),
    rest.length > 0 && el('details', '', summary, listOf(rest)),
    canApply && editor && h('button', { class: 'more', onClick }, 'Choose steps…'),
  );
}

function drawStep(step: Saving, most: number): Child {
  const { id, title, firstLines, net, figure, left, note, link } = step;
  const quote = firstLines && el('blockquote', 'muted', firstLines.join('\n'));
  const what = el('div', '', control(id, link, { children: title }), quote, el('p', 'muted', note));
  const amount = el('p', '', 'saves ', el('strong', '', figure), el('span', 'muted', ` · ${left}`));
  const bar = meter({ group: 'saved', fraction: net / most });
  return h('li', { key: id }, what, el('div', 'amount', amount, bar));
}
