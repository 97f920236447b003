import { placeOf } from '../../base/entries';
import type { FrontmatterField, ListedEntry } from '../../base/entries';
import { skippingFailures } from '../../base/files';
import type { Files } from '../../base/files';
import type { Problem } from '../../base/problem';
import { withLf } from '../../base/text/source';
import type { Source } from '../../base/text/source';
import { stringOf } from '../../base/text/values';
import type { Plugin } from '../../hosts/host';
import { DEFAULT_HOST, HOSTS } from '../../hosts/hosts';
import { loadFields } from '../../hosts/parts';
import { referencesTo } from '../../hosts/plugins';
import { parseSettings } from '../../hosts/settings';
import { tomlKeys } from '../../syntax/toml';
import type { ReadContext, Reader, Reading } from '../reader';
import { frontmatterOf, isTrue, itemsOf } from './frontmatter';
import type { Field, Frontmatter } from './frontmatter';
import { frontmatterProblems, invalid } from './frontmatter-problems';
import { skillCuts } from './instructions-cap';
import { ownLoading, placementOf, rulingHost } from './listed-load';
import { isAgent, isFlatSkill, listedPathOf, mayBeListed } from './listed-place';
import type { Listed } from './listed-place';
import { listingOf } from './listing';
import { neverLoaded } from './never-loaded';
import { preloadedBy } from './preloaded';
import { textLinkTarget } from './text-links';

/** Skills, commands and agents. */
export const listedReader: Reader = { perHost: true, matches: mayBeListed, read };

function read(source: Source, context: ReadContext): Reading {
  const { files, laterFiles, host: id, onlyLoaded } = context;
  const { file, text } = source;
  const host = HOSTS[id];
  const path = listedPathOf(file, host, files);
  if (!path || textLinkTarget(source, files)) return {};
  if (onlyLoaded && !path.ownHome && !path.plugins.some((one) => one.host === host)) return {};
  const { kind, dialect } = path;
  const bodyKey = dialect[kind]?.bodyKey;
  const frontmatter = bodyKey ? tomlFields(source) : frontmatterOf(source);
  const fields = frontmatter?.fields ?? new Map<string, Field>();
  const located = (key: string): FrontmatterField | undefined => {
    const { text, valueSpan } = fields.get(key) ?? {};
    return valueSpan && { text, valueRange: source.range(valueSpan.start, valueSpan.end) };
  };
  const nameField = kind === 'command' ? undefined : located('name');
  const bodyStart = frontmatter?.bodyStart ?? 0;
  const body = withLf(bodyKey ? (fields.get(bodyKey)?.text ?? '') : text.slice(bodyStart));
  const kept = laterFiles && !bodyKey ? bodyReader(laterFiles, file, bodyStart) : body;
  const listed: Listed = {
    file,
    ...path,
    files,
    host,
    body,
    frontmatter,
    name: nameField?.text ?? path.pathName,
    inPlugin: path.plugins.length > 0 && !path.ownHome,
    text: (key) => fields.get(key)?.text,
    items: (key) => itemsOf(fields.get(key)),
    isOn: (key) => isTrue(fields.get(key)),
  };
  if (kind === 'agent' && !bodyKey && !isAgent(listed)) return {};
  // Notes on a folder of skills, such as a README, have no description.
  if (isFlatSkill(file) && !fields.has('description') && !fields.has('name')) return {};

  const placement = placementOf(listed);
  const { load, sends, mistake, note } = placement;
  const { cut, ...listing } = listingOf(source, listed, placement);
  const readsManualKey = rulingHost(listed)[kind]?.readsManualKey === true;
  const written = {
    name: listed.name,
    ...placeOf(source),
    ...(nameField?.text && { nameRange: nameField.valueRange }),
    dialect: dialect.id,
    body: sends === 'body' ? '' : kept,
    preloaded: preloadedBy(listed),
    bodyRange: source.range(bodyStart, text.length),
    // Blank lines before and after the body are not its lines.
    bodyLines: body.trim() === '' ? 0 : body.trim().split('\n').length,
    routing: {
      model: located('model'),
      effort: located('effort'),
      'reasoning-effort': located('reasoning-effort'),
    },
    canBeManual: readsManualKey && !listed.isOn('disable-model-invocation') && load !== 'on-demand',
  };
  const enabled = (plugin: Plugin): ListedEntry => {
    const there = { ...listed, inPlugin: true, host: plugin.host, dialect: plugin.host };
    const sent = listingOf(source, there, { load: 'always', plugin });
    return { kind, ...written, ...sent, load: ownLoading(there)?.load ?? 'always', notes: [] };
  };
  const broken = bodyKey && parseSettings(source).problem;
  const problems = [
    ...(broken ? [{ ...broken, severity: 'warning' as const }] : []),
    ...(frontmatter ? frontmatterProblems(source, frontmatter, outcomeOf(listed)) : []),
    ...missingKeys(source, listed),
    ...(mistake ? [neverLoaded(source, `${note} ${mistake.remedy}`, files, mistake.path)] : []),
    ...(kind === 'skill' ? skillCuts(source, files) : []),
    ...(cut && load !== 'on-demand' ? [cut] : []),
  ];
  const references = referencesTo(path.plugins, files, enabled);
  // Objects that open with a spread get a hidden class each, which slows every pass over them.
  const entry = { kind, ...written, ...loadFields(placement), ...listing, ...references };
  return { entries: [entry], problems };
}

/** Made apart from `read`, whose closures all hold on to the text. */
function bodyReader(files: Files, file: string, start: number): () => string {
  return () => withLf(skippingFailures(files).read(file)?.slice(start) ?? '');
}

/** A TOML file's top-level strings stand where frontmatter would. */
function tomlFields(source: Source): Frontmatter {
  const { value } = parseSettings(source);
  const fields = new Map<string, Field>();
  for (const { path, parts, value: valueSpan } of tomlKeys(source.text)) {
    const [key, keySpan] = [String(path[0]), parts[0]];
    if (path.length > 1 || !keySpan || !valueSpan) continue;
    fields.set(key, { key, keySpan, valueSpan, text: stringOf(value[key]) });
  }
  return { start: 0, end: 0, fence: 0, closed: true, bodyStart: 0, fields };
}

/** What the host does with a file whose frontmatter it can't read. */
function outcomeOf({ kind, dialect, plugins }: Listed): string {
  const { id, title, skill } = dialect;
  const survives =
    kind === 'agent' ? plugins.length > 0 : kind === 'command' || skill.describesFromBody;
  if (survives) return `${title} will skip this frontmatter, the description included.`;
  // The parser's leniency follows the default host's, and the others' is not known.
  return `${title} ${id === DEFAULT_HOST ? 'will' : 'may'} skip this ${kind}.`;
}

function missingKeys(source: Source, listed: Listed): Problem[] {
  const { home, dialect, kind, frontmatter, text } = listed;
  const missing = home && dialect[kind]?.needs?.find((key) => text(key) === undefined);
  if (!missing) return [];
  const message = `The frontmatter gives no "${missing}" as text. ${outcomeOf(listed)} Add one.`;
  const firstLine = { start: 0, end: source.lineRange(0).end.character };
  return [invalid(source, frontmatter?.fields.get(missing)?.keySpan ?? firstLine, message)];
}
