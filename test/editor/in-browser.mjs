// Runs browser/*.case.mjs, each on a fresh copy of the example with the .vsix installed.
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { EXAMPLE, ROOT } from '../../scripts/lib/project.mjs';
import { createSandbox } from '../../scripts/lib/sandbox.mjs';
import { withWorkbench } from '../../scripts/lib/workbench.mjs';
import { runCases } from './cases.mjs';

const FOLDER = new URL('browser/', import.meta.url);

export async function runInBrowser(editors, filter, report) {
  const around = async (body, title) => {
    const sandbox = createSandbox();
    const workspace = sandbox.workspace('support-desk');
    cpSync(EXAMPLE, workspace, { recursive: true });
    const path = join(ROOT, '.cache/editor', `${title.replace(/\W+/g, '-').slice(0, 60)}.png`);
    // The last screen of every case is kept, to be looked at.
    const open = (options, use) =>
      withWorkbench({ ...editors, sandbox, workspace, ...options }, (workbench) =>
        use(workbench).finally(() => workbench.page.screenshot({ path })),
      );
    try {
      await body({ workspace, open, sandbox });
    } finally {
      sandbox.remove();
    }
  };
  for (const file of readdirSync(FOLDER).filter((name) => name.endsWith('.case.mjs'))) {
    await runCases((await import(new URL(file, FOLDER))).default, filter, report, around);
  }
}
