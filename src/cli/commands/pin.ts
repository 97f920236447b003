import { posix } from 'node:path';
import { Option } from 'commander';
import type { Command } from 'commander';
import { plainLine } from '../../core/base/text/escape';
import { plural, whole } from '../../core/base/text/format';
import { TITLES } from '../../core/base/titles';
import { describePin, pin } from '../../core/fixes/pin';
import type { Pin } from '../../core/fixes/pin';
import { surfaceFigure } from '../../core/ledger/figures';
import { withHeadroom } from '../../core/ledger/ratchet';
import { missingFromClone } from '../../core/project/clone-inputs';
import { capped } from '../../core/views/lists';
import { surfaceNamed } from '../../core/views/surfaces/choose';
import { applyFix } from '../../node/writer/apply-fix';
import { openProject } from '../open-project';
import { modelOption } from '../options';
import { inFolder, projectsBelow } from '../projects-below';
import { table, titled } from '../table';
import type { Terminal } from '../terminal';

interface Options {
  model?: string;
  recursive?: boolean;
  surface?: string;
}

/** Surfaces past these are listed only where their budget moved. */
const MOST_SHOWN = 15;

export function register(command: Command, terminal: Terminal): void {
  command
    .description(
      'set the budget: make each floor of today its budget, in footprint.json and footprint.lock',
    )
    .argument(
      '[dir]',
      'the folder to make a project of (default: the project around the current folder)',
    )
    .addOption(modelOption())
    .option('--recursive', 'set the budgets of the projects nested in it too')
    .addOption(
      new Option(
        '--surface <id>',
        'set only the budget of this floor, such as server:git',
      ).conflicts(['model', 'recursive']),
    )
    .action(pinAll.bind(null, terminal));
}

async function pinAll(
  terminal: Terminal,
  dir: string | undefined,
  options: Options,
): Promise<void> {
  const { model, recursive, surface } = options;
  const as = dir && surface === undefined ? 'root' : 'project';
  const top = await openProject(dir, terminal, { model, as, toPin: true });
  // A surface that is gone is known only by its budget.
  const isId = surface === undefined || top.config.surfaceBudgets?.has(surface);
  const only = isId ? surface : surfaceNamed(top, surface).id;
  const around = await openProject(dir ?? '.', terminal, { settingsOnly: true, toPin: true });
  const projects = recursive
    ? await projectsBelow(top, terminal, { model, toPin: true })
    : [{ folder: '.', project: top }];
  // Where one project is refused, none is written.
  const pins = [];
  for (const one of projects)
    pins.push({ ...one, pinned: await inFolder(one.folder, pin(one.project, { only, around })) });
  const written = pins.flatMap(({ folder, project, pinned: { changes } }) => {
    const files = applyFix(project.onDisk, { title: TITLES.pin, changes }, terminal.env);
    return files.map((file) => posix.join(folder, file));
  });
  const lines = pins.flatMap(({ folder, pinned }) =>
    only
      ? plainLine(describePin(pinned, only))
      : describe(pinned, recursive ? ` for ${folder}` : ''),
  );
  terminal.print([...lines, toCommit(written)].join('\n'));
}

function toCommit(written: string[]): string {
  const files = written.join(written.length > 2 ? ', ' : ' and ');
  return written.length > 0 ? `Commit ${files}.` : 'Nothing changed.';
}

function describe({ project, earlier, surfaces, trusted }: Pin, subject: string): string[] {
  const rows = surfaces.map((one) => {
    const budget = withHeadroom(one.tokens, project.config);
    const was = earlier.get(one.id)?.floor ?? budget;
    const room = budget === one.tokens ? '' : `budget ${whole(budget)}`;
    return [one.title, surfaceFigure(one), room, was === budget ? '' : `was ${whole(was)}`];
  });
  const shown = rows.filter(([, , , moved], at) => at < MOST_SHOWN || moved);
  const hidden = rows.length - shown.length;
  if (hidden > 0) shown.push([`and ${plural(hidden, 'smaller floor')}`]);
  const causes = new Set(surfaces.flatMap(({ gaps }) => gaps.map(({ cause }) => cause)));
  const more = (rest: string[]): string =>
    `and ${whole(rest.length)} more, which footprint.lock lists`;
  const unread = capped([...causes], MOST_SHOWN, more);
  const missing = missingFromClone(project);
  const { id, note } = project.ledger.model;
  return [
    `Budgets set${subject}, in tokens on every turn (${id})`,
    ...table(shown, 'lrll'),
    ...(note ? [note] : []),
    ...titled(
      'These could not be read, so a figure with ≥ may be higher, and one with ≈ higher or lower:',
      unread,
    ),
    ...titled(
      'The source of these has changed, and their committed list of tools is taken to be up to date:',
      trusted,
    ),
    ...titled('A fresh clone lacks these counted files, so CI may count differently:', missing),
  ];
}
