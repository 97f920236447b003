import { spawnSync } from 'node:child_process';
import { dirname } from 'node:path';
import { groupBy } from '../../core/base/maps';
import { foldersAbove, textAt } from './formatter';
import type { Pass } from './formatter';

// The ruff on PATH. Its configuration is data, so it runs no code of the project.

interface Finding {
  code: string | null;
  noqa_row: number | null;
}

const isConfiguredIn = (folder: string): boolean =>
  ['ruff.toml', '.ruff.toml'].some((name) => textAt(folder, name) !== undefined) ||
  ['pyproject.toml', '.pre-commit-config.yaml'].some((name) =>
    /\bruff\b/.test(textAt(folder, name) ?? ''),
  );

/** Ruff's safe fixes, its format, and a `noqa` for each rule of style that is left. None where it isn't used. */
export function ruffFor(path: string): Pass[] {
  if (!path.endsWith('.py') || !foldersAbove(path).some(isConfiguredIn)) return [];
  const ruff = (input: string, ...args: string[]): Promise<string | undefined> => {
    const all = [...args, '--no-cache', '--force-exclude', '--stdin-filename', path, '-'];
    // Windows looks for a program in the working folder first.
    const options = { input, cwd: dirname(process.execPath), windowsHide: true, timeout: 20_000 };
    const { status, stdout } = spawnSync('ruff', all, { ...options, encoding: 'utf8' });
    return Promise.resolve(status === 0 && stdout ? stdout : undefined);
  };
  return [
    (text) => ruff(text, 'check', '--fix-only', '--no-unsafe-fixes'),
    (text) => ruff(text, 'format'),
    async (text) => {
      const found = await ruff(text, 'check', '--no-fix', '--exit-zero', '--output-format=json');
      return found && excused(text, JSON.parse(found) as Finding[]);
    },
  ];
}

/** Pyflakes' findings are faults and not style, so they stay in view. */
function excused(text: string, findings: Finding[]): string {
  const ofStyle = findings.filter(({ code }) => /^(?!F\d)[A-Z]+\d+$/.test(code ?? ''));
  const byRow = groupBy(ofStyle, (finding) => finding.noqa_row);
  const lines = text.split('\n').map((line, at) => {
    const codes = [...new Set(byRow.get(at + 1)?.map(({ code }) => code))].sort();
    return codes.length > 0 ? line.replace(/\r?$/, `  # noqa: ${codes.join(', ')}$&`) : line;
  });
  return lines.join('\n');
}
