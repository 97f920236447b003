import { basename, dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { UserError } from '../../core/base/errors/user-error';
import { isPersonal } from '../../core/base/files';
import { pageDataOf } from '../../core/views/page/data';
import { pageHtml } from '../../core/views/page/html';
import { plannedFirst } from '../../core/views/page/savings';
import type { HrefOf } from '../../core/views/page/types';
import { isInside, wayFrom } from '../../node/disk-files';
import { writeAtomically } from '../../node/write';
import type { DiskProject } from '../open-project';
import type { Terminal } from '../terminal';
import { inRepository } from './outcome';
import { uriPath } from './uri-path';

const EDITORS = ['vscode', 'vscode-insiders', 'vscodium', 'cursor'];

/** The argument of `--html`. In `report --html tools.json` it would be the file to report on. */
export function pageFile(file: string): string {
  if (/\.html?$/i.test(file)) return file;
  throw new UserError('notAPage', file);
}

/** The argument of `--links`. */
export function linkTarget(target: string): string {
  if (EDITORS.includes(target)) return target;
  if (/^https?:\/\//.test(target) && URL.canParse(target)) return target.replace(/\/?$/, '/');
  throw new UserError('notALinkTarget', target, EDITORS);
}

/** Writes the page to `file`, or prints it. */
export async function writePage(
  project: DiskProject,
  terminal: Terminal,
  { file, links, first }: { file?: string; links?: string; first?: string },
): Promise<void> {
  const { root, top } = project.onDisk;
  const path = file && resolve(terminal.cwd, file);
  const folder = path ? dirname(path) : terminal.cwd;
  // The way from an unrelated folder would spell out where the project lies on this machine.
  const isNear = isInside(top, folder) || isInside(folder, top);
  const hrefOf = links ? linksTo(links, project) : linksFrom(isNear ? folder : root, project);
  const savingsOf = await plannedFirst(project, hrefOf, first);
  const html = await pageHtml(
    terminal.readAsset,
    await pageDataOf(project, { name: basename(root), hrefOf, first, isWhole: true, savingsOf }),
  );
  // Only the JSON can hold a control character, and there the printed escape means the same.
  if (!path) terminal.print(html);
  else {
    writeAtomically(path, `${html}\n`);
    terminal.print(`Wrote ${file}.`);
  }
  if (!links && !isNear)
    terminal.warn(
      'Its links work once it is in the project\'s folder, or anywhere with "--links vscode".',
    );
}

function linksFrom(folder: string, { onDisk }: DiskProject): HrefOf {
  return (file, line) =>
    isPersonal(file)
      ? undefined
      : `${uriPath(wayFrom(folder, onDisk.absolute(file)))}#L${line + 1}`;
}

function linksTo(target: string, project: DiskProject): HrefOf {
  return (file, line) => {
    if (!EDITORS.includes(target))
      return isPersonal(file)
        ? undefined
        : `${target}${uriPath(inRepository(project, file))}#L${line + 1}`;
    const { pathname } = pathToFileURL(project.onDisk.absolute(file));
    return `${target}://file${pathname}:${line + 1}`;
  };
}
