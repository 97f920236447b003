import type { Command } from 'commander';
import { messageOf } from '../../core/base/errors/user-error';
import { skippingFailures } from '../../core/base/files';
import { activeFacts, FACT_TYPES } from '../../core/memory/facts';
import type { OnSkip } from '../../core/memory/facts';
import { initMemory } from '../../core/memory/init-memory';
import { foundryTokens, INDEX_FILE } from '../../core/memory/layout';
import { readMemoryConfig } from '../../core/memory/memory-config';
import { rebuildIndex } from '../../core/memory/memory-index';
import { CONFIDENCES, DRAFT_DEFAULTS } from '../../core/memory/new-fact';
import type { Draft } from '../../core/memory/new-fact';
import { searchFacts } from '../../core/memory/search';
import { cutAt, plural, today, whole } from '../../core/base/text/format';
import { TITLES } from '../../core/base/titles';
import { DiskFiles } from '../../node/disk-files';
import { addFact, describeAdded } from '../../node/memory/add-fact';
import { rootForNewStore, textOf } from '../../node/memory/command-input';
import { logEvent } from '../../node/memory/event-log';
import { writeChanges } from '../../node/writer/apply-fix';
import { whileLocked } from '../../node/memory/store-writes';
import { applyAndList } from '../apply-and-list';
import { memoryFileAt, storeRoot } from '../memory-file';
import { countFor, jsonOption, modelOption } from '../options';
import type { Terminal } from '../terminal';

interface Options {
  dir?: string;
  json?: boolean;
}
type AddOptions = Options & Omit<Draft, 'title' | 'body' | 'tags'> & Partial<Draft>;
type SearchOptions = Options & { limit?: number };

const LOGGED_QUERY_LENGTH = 120;

export function register(memory: Command, terminal: Terminal): void {
  memory.description('keep project facts, of which an agent loads only a short index');
  memory
    .command('init [dir]')
    .description('set up project memory in a .foundry folder')
    .action(async (dir?: string) => {
      const file = await memoryFileAt(terminal, dir);
      const notes = file
        ? [
            `${file} stays as it is, so this project now has two memories. "footprint revert" takes this back.`,
          ]
        : [];
      const disk = new DiskFiles(rootForNewStore(terminal, dir));
      const changes = initMemory(disk, today());
      const advice =
        'Save a fact with `footprint memory add`. `footprint hook install` makes Claude Code load it.';
      applyAndList(terminal, disk, { title: TITLES.initMemory, changes, notes }, advice);
    });
  memory
    .command('add [title] [body]')
    .description('save a fact, and update the index')
    .option('--title <text>', 'the fact itself, in at most 80 characters')
    .option('--body <text>', 'its reason, in at most 900 characters; - reads standard input')
    .option('--type <type>', FACT_TYPES.join(', '), DRAFT_DEFAULTS.type)
    .option('--tags <list>', 'words to find it by, with commas between', collect)
    .option('--confidence <level>', CONFIDENCES.join(', '), DRAFT_DEFAULTS.confidence)
    .option('--scope <scope>', 'project, module:NAME or vertical:NAME', DRAFT_DEFAULTS.scope)
    .option('--source <text>', 'where it comes from', DRAFT_DEFAULTS.source)
    .option('--expires <date>', 'its last day, as YYYY-MM-DD')
    .option('--supersedes <id>', 'the fact that it replaces')
    .option('--dir <folder>', 'the project')
    .addOption(jsonOption())
    .action((title: string | undefined, body: string | undefined, options: AddOptions) =>
      add(terminal, { title, body, ...options }),
    );
  memory
    .command('search <words...>')
    .description('print the facts that match best')
    .option(
      '--limit <count>',
      'the most facts to print (default: maxFacts, 8)',
      countFor('--limit', 1),
    )
    .option('--dir <folder>', 'the project')
    .addOption(jsonOption())
    .action(search.bind(null, terminal));
  memory
    .command('index [dir]')
    .description('rebuild the index from the facts')
    .addOption(jsonOption())
    .action((dir: string | undefined, options: Options) => index(terminal, { dir, ...options }));
  memory
    .command('tokens [dir]')
    .description('show what the index saves, and where tokens go')
    .addOption(modelOption())
    .addOption(jsonOption())
    .action(async (dir: string | undefined, options: Options) => {
      const { memoryTokens } = await import('../memory-tokens');
      await memoryTokens(terminal, { dir, ...options });
    });
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

async function add(terminal: Terminal, options: AddOptions): Promise<void> {
  const root = await storeRoot(terminal, options.dir);
  const { title = '', tags = [] } = options;
  const body = options.body === '-' ? await textOf(terminal.stdin) : (options.body ?? '');
  const { notes, ...added } = await addFact(root, { ...options, title, body, tags }, today());
  notes.forEach(terminal.warn);
  const { action, id } = added;
  logEvent(root, { kind: 'memory_write', action, id }, terminal.warn);

  if (options.json) return terminal.printJson(added);
  const advice =
    action === 'unchanged' ? ` To change its other fields, add --supersedes ${id}.` : '';
  terminal.print(describeAdded(added) + advice);
}

function warnOfSkips(terminal: Terminal): OnSkip {
  return (file, reason) => terminal.warn(`${file} is not read as a fact: ${reason}.`);
}

async function search(
  terminal: Terminal,
  words: string[],
  { dir, limit, json }: SearchOptions,
): Promise<void> {
  const query = words.join(' ');
  const root = await storeRoot(terminal, dir);
  const files = skippingFailures(new DiskFiles(root), (_, error) =>
    terminal.warn(messageOf(error)),
  );
  const { minScore, maxFacts } = readMemoryConfig(files, terminal.warn);
  const active = activeFacts(files, today(), warnOfSkips(terminal));
  const hits = searchFacts(active, query, minScore, limit ?? maxFacts);
  const logged = cutAt(query, LOGGED_QUERY_LENGTH);
  logEvent(root, { kind: 'memory_search', query: logged, hits: hits.length }, terminal.warn);

  const facts = hits.map(({ id, score, type, title, tags, confidence, file, body }) => {
    return { id, score, type, title, tags, confidence, file, body };
  });
  if (json) return terminal.printJson({ query, facts });
  if (facts.length === 0) terminal.print('No fact matches.');
  for (const { id, score, type, title, body } of facts) {
    terminal.print(`${id} · ${type} · ${title} (score ${score})\n${body.replace(/^/gm, '  ')}`);
  }
}

async function index(terminal: Terminal, { dir, json }: Options): Promise<void> {
  const files = new DiskFiles(await storeRoot(terminal, dir));
  const { indexTokenBudget: budget } = readMemoryConfig(files, terminal.warn);
  const { fresh, changes, listed, leftOut } = await whileLocked(files.root, () => {
    const rebuilt = rebuildIndex(files, today(), warnOfSkips(terminal));
    writeChanges(files, rebuilt.changes);
    return rebuilt;
  });
  const [changed, tokens] = [changes.length > 0, foundryTokens(fresh)];
  if (json)
    return terminal.printJson({ file: INDEX_FILE, changed, listed, leftOut, tokens, budget });
  terminal.print(
    `${changed ? `Rebuilt ${INDEX_FILE}` : `${INDEX_FILE} is up to date`}: ` +
      `${plural(listed, 'fact')}${leftOut > 0 ? `, ${whole(leftOut)} left out` : ''}, ` +
      `~${whole(tokens)} tokens, with a size limit of ${whole(budget)}.`,
  );
}
