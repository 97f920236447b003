import { lowerBound, mayDiffer } from '../base/entries';
import type { Files } from '../base/files';
import { parseJson } from '../base/text/values';
import { builtInOf, ownModelOf } from '../hosts/built-in';
import type { BuiltIn } from '../hosts/built-in';
import { isCapture } from '../hosts/capture';
import type { HostCapture, HostPart } from '../hosts/capture';
import type { Host } from '../hosts/host';
import { findModel, tableIdOf } from '../pricing/models';

/** What a measurement in this model rests on, if it is made now. */
export function basisOf(host: Host, model: string, files: Files): HostCapture['basis'] {
  return {
    model: ownModelOf(host, files),
    settings: host.builtIn?.settingsOn(files).join() ?? '',
    table: builtInOf(host, tableIdOf(model), files).tokens ?? 0,
  };
}

/**
 * A host's own part: by the user's measurement in `file`, or else by the table. The model is the
 * `previewed` one, else the one that the host asked for or its settings name, else the `usual`.
 */
export function builtInFor(
  host: Host,
  { usual, previewed, file }: { usual: string; previewed?: string; file?: string },
  files: Files,
): BuiltIn {
  const text = file && files.read(file);
  const saved = parseJson(text ?? '');
  const capture = isCapture(saved) ? saved : undefined;
  const own = ownModelOf(host, files);
  const id =
    previewed ?? (capture?.basis.model === own ? capture?.model : undefined) ?? own ?? usual;
  const table = { ...builtInOf(host, tableIdOf(id), files), model: findModel(id) };
  if (text === undefined) return table;
  if (!capture) {
    const cause = `${file} is damaged or from a newer version, so measure again`;
    const note = `${table.note} Not used: ${cause}.`;
    return { ...table, note, gaps: [...table.gaps, lowerBound(cause)] };
  }
  const now = basisOf(host, id, files);
  const change = { name: 'change since', tokens: now.table - capture.basis.table };
  const hasChanged = id !== capture.model || now.settings !== capture.basis.settings;
  const since = hasChanged ? ['The settings or the model have changed since.'] : [];
  const causes = capture.gaps.map(({ cause }) => cause).join('; ');
  const lacks = causes ? [`Not counted: ${causes}.`] : [];
  const source = `Measured on this machine on ${capture.date}, with ${capture.model}.`;
  const added: HostPart[] = change.tokens === 0 ? [] : [{ kind: 'prompt', ...change }];
  return {
    ...table,
    note: [source, ...lacks, ...since].join(' '),
    gaps: [...capture.gaps, ...since.map(() => mayDiffer('a change since it was measured'))],
    capture: { ...capture, parts: [...capture.parts, ...added] },
  };
}
