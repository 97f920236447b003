import { isListed } from '../base/entries';
import type { FrontmatterField, ListedEntry } from '../base/entries';
import { ensure } from '../base/maps';
import type { ProjectView } from '../project/view';
import type { RoutingFacts } from '../hosts/host';
import { DEFAULT_HOST, hostNamed, HOSTS } from '../hosts/hosts';
import { setFrontmatter } from '../readers/markdown/frontmatter-edit';
import type { Fix } from '../base/problem';
import { isClaudeModel, MODEL_ALIASES, ROUTES } from './routing-table';
import { at } from './rule';
import type { Finding, ItemRule } from './rule';

const OF_A_SKILL =
  " The key is Claude Code's own: skill uploads elsewhere (claude.ai, the Skills API) reject it.";

/** A skill, wherever it lies, takes the keys of the default host's agents. */
export function routingFactsOf({ kind, dialect }: ListedEntry): RoutingFacts | undefined {
  return (kind === 'skill' ? HOSTS[DEFAULT_HOST].agent : hostNamed(dialect)[kind])?.routing;
}

function isEmpty(field: FrontmatterField | undefined): boolean {
  if (!field) return true;
  const { start, end } = field.valueRange;
  return field.text === undefined
    ? start.line === end.line && start.character === end.character
    : field.text === '';
}

/** Missing or invalid `model` and `effort`. */
export const routingRule: ItemRule = (item, project) => {
  const { entry } = item;
  const facts = isListed(entry) && routingFactsOf(entry);
  if (!facts) return [];
  const { effortKey, efforts, checksModel } = facts;
  const severity = entry.kind === 'agent' && checksModel ? undefined : 'hint';
  const remark = entry.kind === 'skill' ? OF_A_SKILL : '';
  const [model, effort] = [entry.routing.model, entry.routing[effortKey]];
  const badModel = !!checksModel && !!model?.text && !isClaudeModel(model.text);
  const badEffort =
    !!effort?.text && !efforts.includes(effort.text.toLowerCase()) && !/^\d+$/.test(effort.text);

  const wanted = { model: badModel || isEmpty(model), effort: badEffort || isEmpty(effort) };
  const offers = (): Fix[] => routingFixes(entry, wanted, project);
  const findings: Finding[] = [];
  const missing = (code: Finding['code'], key: string, what: string): void => {
    const message = `${entry.name} sets no "${key}", so it runs ${what}. Set one to suit its work.${remark}`;
    findings.push({ ...at(item), code, severity, quiet: true, message, offers });
  };
  const invalid = (code: Finding['code'], field: FrontmatterField, expected: string): void => {
    const message = `"${field.text}" is not ${expected}.${remark}`;
    findings.push({ file: entry.file, range: field.valueRange, code, severity, message, offers });
  };

  if (isEmpty(model)) missing('MODEL_MISSING', 'model', "on the session's model");
  if (isEmpty(effort)) missing('EFFORT_MISSING', effortKey, "at the session's effort");
  const models = MODEL_ALIASES.join(', ');
  if (badModel)
    invalid('MODEL_INVALID', model, `a model of Claude Code. Use ${models} or a full id`);
  if (badEffort) invalid('EFFORT_INVALID', effort, `an effort. Use ${efforts.join(', ')}`);
  return findings;
};

/** One fix for each row of the routing table, setting only the keys that are wanted. */
export function routingFixes(
  entry: ListedEntry,
  wanted: { model: boolean; effort: boolean },
  project: ProjectView,
): Fix[] {
  const facts = routingFactsOf(entry);
  const effortKey = facts?.effortKey ?? 'effort';
  const fixes = new Map<string, Fix>();
  // Claude Code's aliases mean nothing to Copilot.
  const setsModel = wanted.model && (!facts || facts.checksModel);
  for (const { model, effort, work } of setsModel || wanted.effort ? ROUTES : []) {
    const values = { ...(setsModel && { model }), ...(wanted.effort && { [effortKey]: effort }) };
    const settings = Object.entries(values).map((pair) => pair.join(': '));
    const title = `Set ${settings.join(', ')} (for ${work})`;
    const edits = setFrontmatter(project.source(entry.file), values);
    ensure(fixes, String(settings), () => ({ title, changes: [{ file: entry.file, edits }] }));
  }
  return [...fixes.values()];
}
