import { messageOf, UserError } from '../core/base/errors/user-error';
import { skippingFailures } from '../core/base/files';
import { summariseEvents } from '../core/memory/events';
import type { EventSummary } from '../core/memory/events';
import { STORE } from '../core/memory/layout';
import { diagnose } from '../core/rules/diagnose';
import { plural, whole } from '../core/base/text/format';
import { costsOf } from '../core/views/costs';
import type { Cost } from '../core/views/costs';
import { projectMemory } from '../core/views/memory';
import { chosenRoot } from '../node/memory/command-input';
import { memoryFileAt } from './memory-file';
import { memoryTable } from './memory-table';
import { openProject } from './open-project';
import { block, joinBlocks } from './table';
import type { Terminal } from './terminal';

interface TokensOptions {
  dir?: string;
  model?: string;
  json?: boolean;
}

/** `footprint memory tokens`: the accounting, the events and where the cost goes. */
export async function memoryTokens(terminal: Terminal, options: TokensOptions): Promise<void> {
  const root = chosenRoot(terminal, options.dir);
  const project = await openProject(root, terminal, { model: options.model, as: 'root' });
  const store = projectMemory(project.shown);
  if (!store) {
    const file = await memoryFileAt(terminal, options.dir);
    throw file ? new UserError('memoryNotCounted', file) : new UserError('memoryMissing', root);
  }
  for (const { code, file, message } of diagnose(project)) {
    if (code.startsWith('INDEX_') || file.startsWith(`${STORE}/`))
      terminal.warn(`${file}: ${message}`);
  }

  const files = skippingFailures(project.files, (_, error) => terminal.warn(messageOf(error)));
  const events = summariseEvents(files);
  const costs = costsOf(project, events);
  const { model } = project.shown;
  if (options.json) {
    const accounts = { model: model.id, memory: store.account, foundry: store.foundry };
    return terminal.printJson({ schema: 'footprint-memory/1', ...accounts, events, costs });
  }
  terminal.print(joinBlocks([memoryTable(store, model), ...eventLines(events), costLines(costs)]));
}

function eventLines({ kinds, agents, limit, skipped }: EventSummary): string[][] {
  const counts = kinds.map(({ kind, count }) => [kind, whole(count)]);
  if (skipped > 0) counts.push(['(damaged lines)', whole(skipped)]);
  const header = ['agent', 'replies', '4 in 5 within', 'total', `over ${whole(limit)}`];
  const returns = agents.map(({ agent, count, p80, tokens, over }) => [
    agent,
    ...[count, p80, tokens, over].map(whole),
  ]);
  const title = 'Subagent replies, in tokens of 4 characters';
  const replies = agents.length > 0 ? block(title, [header, ...returns], 'lrrrr') : [];
  return [block('Events', counts, 'lr'), replies];
}

function costLines(costs: Cost[]): string[] {
  const lines = costs.flatMap(({ title, tokens, basis }) => [
    tokens === undefined ? `  ${title}` : `  ${title}: about ${plural(tokens, 'token')} a turn`,
    `    ${basis}`,
  ]);
  return ['Where tokens go', ...lines];
}
