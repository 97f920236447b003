import { groupBy } from '../../base/maps';
import { plural, whole } from '../../base/text/format';
import type { HostPart } from '../../hosts/capture';
import { figure, rowsFigure, surfaceFigure, totalFigure } from '../../ledger/figures';
import type { Slice } from '../../ledger/item';
import { tokensOf } from '../../ledger/parts';
import type { Surface } from '../../ledger/surface';
import type { ProjectView } from '../../project/view';
import { present } from '../lists';
import { holdingsText, nameOfRow } from './contents';
import { windowText } from './hosts';
import type { Subtotal } from './subtotals';

/** How each kind of a host's measured parts is called, and whose colour it has. */
const KINDS: Record<HostPart['kind'], { label: string; noun?: string; group: Slice | 'overhead' }> =
  {
    prompt: { label: 'Its prompt', group: 'overhead' },
    tool: { label: 'Built-in tools', noun: 'tool', group: 'tools' },
    server: { label: 'Servers', noun: 'server', group: 'servers' },
    skill: { label: 'Skills', noun: 'skill', group: 'skills' },
    agent: { label: 'Subagents', noun: 'subagent', group: 'agents' },
    instructions: { label: 'Instructions', noun: 'file', group: 'instructions' },
    hook: { label: 'Hooks', noun: 'hook', group: 'memory' },
  };

type PartGroup = (typeof KINDS)['prompt'] & { tokens: number; parts: HostPart[] };

/** What the user's measurement found of a host's own, by kind. Heaviest first. */
export function measuredGroups({ builtIn }: Surface): PartGroup[] {
  const heaviest = (builtIn?.capture?.parts ?? []).toSorted((a, b) => b.tokens - a.tokens);
  return [...groupBy(heaviest, ({ kind }) => kind)]
    .map(([kind, parts]) => ({ ...KINDS[kind], parts, tokens: tokensOf(parts) }))
    .sort((a, b) => b.tokens - a.tokens);
}

/** This project's part, the user's and the host's, with their total last. None but for a host or a scope. */
export function beforeYouType(surface: Surface, project: ProjectView): Subtotal[] {
  const { title, rows, personal, builtIn, model } = surface;
  if (!builtIn) return [];
  const total = {
    label: 'Total',
    figure: totalFigure(surface),
    note: windowText(surface, project),
  };
  const [host, ...outer] = surface.scope?.above() ?? [];
  if (host) {
    const scopes = [surface, ...outer].map((one) => {
      return { label: one.title, figure: surfaceFigure(one, one.tokens + tokensOf(one.personal)) };
    });
    return [...scopes, ...beforeYouType(host, project).slice(0, -1), total];
  }
  const count = (tokens: number): string => figure(tokens, model.estimated);
  const measured = measuredGroups(surface).map(({ label, noun, tokens, parts }) => ({
    label,
    figure: count(tokens),
    note: noun && plural(parts.length, noun),
    lines: noun
      ? parts.map((part) => ({ label: part.name, figure: count(part.tokens) }))
      : undefined,
  }));
  const ids = new Set(builtIn.capture?.unsent);
  const unsent = ids.size > 0 ? [...rows, ...personal].filter(({ item }) => ids.has(item.id)) : [];
  const recount = builtIn.corrections?.model ?? 0;
  return present<Subtotal>(
    { label: 'This project', figure: surfaceFigure(surface) },
    personal.length > 0 && {
      label: 'Your own files',
      figure: rowsFigure(personal),
      note: holdingsText(personal),
      rows: [...personal],
    },
    {
      label: `${title} itself`,
      figure: builtIn.tokens === undefined ? '?' : figure(builtIn.tokens, true, builtIn.gaps),
      note: builtIn.note,
      lines: builtIn.capture && measured,
    },
    unsent.length > 0 && {
      label: 'Not sent when measured',
      figure: `−${whole(Math.abs(builtIn.corrections?.unsent ?? 0))}`,
      note: 'Counted above, and left out of the total.',
      lines: unsent.map((row) => ({
        label: nameOfRow(row),
        figure: rowsFigure([row]),
        note: row.item.entry.kind === 'server' ? 'its instructions' : undefined,
      })),
    },
    recount !== 0 && {
      label: `In ${builtIn.model?.id}`,
      figure: `${recount < 0 ? '−' : '+'}${whole(Math.abs(recount))}`,
      note: `The files above are counted for ${model.id}.`,
    },
    total,
  );
}
