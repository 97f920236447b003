import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../core/base/errors/user-error';
import { isPersonal } from '../../core/base/files';
import { LIMITS } from '../../core/base/limits';
import { Source } from '../../core/base/text/source';
import { fingerprintOf, fingerprintWithoutValues } from '../../core/readers/servers/fingerprint';
import { formatSnapshot, parseSnapshot } from '../../core/readers/servers/snapshot';
import type { Snapshot } from '../../core/readers/servers/snapshot';
import { committedText, ignoredFiles } from '../git';
import { writeAtomically } from '../write';
import { echoesIn, withoutEchoes } from './echoes';
import type { Echo } from './echoes';
import type { GivenValue } from './given-values';
import type { CapturePlan } from './plan';
import { jsonOf } from '../../core/hosts/settings';

/** Throws rather than replace a good snapshot with one that can't be kept. */
export async function saveSnapshot(
  plan: CapturePlan,
  listing: Snapshot,
  given: GivenValue[],
): Promise<{ saved: string; warnings: string[] }> {
  const { name, root, file, server, isTyped, launch } = plan;
  const refusal = (cause: string): UserError => new UserError('captureFailed', name, cause, '');
  const ignored = ignoredFiles(root, isPersonal(file) ? [] : [file, server?.file ?? file]);
  const isShared = !isPersonal(file) && !ignored.has(file);
  const isEntryPrivate = server !== undefined && ignored.has(server.file);

  const typed = isTyped && launch.type === 'stdio' ? [launch.args, launch.env] : [];
  const written = jsonOf([isEntryPrivate ? undefined : server?.settings, typed]);
  const committed = (isShared && server && (await committedText(join(root, server.file)))) || '';
  const echoes = (said: string): Echo[] =>
    isShared ? echoesIn(said, given, { committed, written }) : [];
  const inTools = echoes(JSON.stringify(listing.tools));
  const inInstructions = echoes(listing.instructions);
  // A tool is never rewritten, so it is saved as it was listed or not at all.
  const secret = inTools.find(({ isOrdinary }) => !isOrdinary);
  if (secret) {
    throw refusal(
      `a tool repeats the value of ${secret.source}, which ${file} would show to others. ` +
        'If that is a secret, have Git ignore that file. If not, commit the value in its config first.',
    );
  }
  const hash = isShared && isEntryPrivate ? fingerprintWithoutValues : fingerprintOf;
  const instructions = withoutEchoes(listing.instructions, inInstructions);
  const fingerprint = server && hash(server.settings);
  const text = formatSnapshot({ ...listing, fingerprint, instructions });
  if (Buffer.byteLength(text) > LIMITS.fileBytes) {
    throw refusal(`its list of tools is over the limit of ${LIMITS.fileBytes / 2 ** 20} MiB.`);
  }
  if (parseSnapshot(new Source(file, text)).problem) {
    throw refusal(`a schema nests deeper than the limit of ${LIMITS.nesting} levels.`);
  }
  writeAtomically(plan.path, text);
  for (const path of plan.replaces) rmSync(path, { force: true });
  const warnings = [...inTools, ...inInstructions].map(({ source, isOrdinary }) =>
    isOrdinary
      ? `The value of ${source} is also a word of ${name}, and is saved as it is.`
      : `The instructions of ${name} repeat the value of ${source}, which is saved as ***.`,
  );
  const where = isPersonal(file) ? 'outside the project' : 'which Git ignores';
  const saved = isShared ? `Commit ${file}.` : `Saved in ${file}, ${where}.`;
  return { saved, warnings: [...new Set(warnings)] };
}
