import { plainLabel, plainMessage } from '../../core/base/text/escape';
import { isNew } from '../../node/writer/rewrites';
import type { Rewrite } from '../../node/writer/rewrites';
import type { Call } from '../commands/call';
import type { PreviewRequest } from '../protocol';

/**
 * Shows the diff of the rewrites, or of the `files` that stand in for them, and says whether the user
 * wants it. A client with no preview gets the warning as a question. Throws if a file has changed.
 */
export async function isAccepted(
  call: Call,
  rewrites: Rewrite[],
  { title, outcome = '', warning, files }: Partial<PreviewRequest> & { title: string },
): Promise<boolean> {
  call.session.edits.check(call.project, rewrites);
  if (!call.session.views) return (await call.choose(warning ?? title, 'Continue')) === 0;
  const request: PreviewRequest = {
    title: plainMessage(title),
    outcome: plainLabel(outcome),
    warning: warning && plainLabel(warning),
    files:
      files ??
      rewrites
        .toSorted((a, b) => Number(isNew(a)) - Number(isNew(b)))
        .map(({ file, before = '', after = '' }) => ({ file, before, after })),
  };
  if (!(await call.ask<boolean>('footprint/preview', request))) return false;
  call.project.refuseStale(rewrites);
  return true;
}
