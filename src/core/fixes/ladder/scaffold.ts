import type { JsonObject, ToolEntry } from '../../base/entries';
import { bodyOf } from '../../base/entries';
import { UserError } from '../../base/errors/user-error';
import { HOSTS } from '../../hosts/hosts';
import type { HostId } from '../../hosts/hosts';
import { isPersonal } from '../../base/files';
import type { Item } from '../../ledger/item';
import { loadPricer } from '../../pricing/load-pricer';
import type { ProjectView } from '../../project/view';
import { readFile } from '../../project/readings/read-file';
import { isRecord } from '../../base/text/values';
import type { FileChange } from '../../base/text/edits';
import { costFigure, itemFigure } from '../../ledger/figures';

export interface Outcome {
  message: string;
  changes?: FileChange[];
  /** A new file to show. */
  created?: string;
}

/** The Agent Skills specification's limits. */
const LONGEST_NAME = 64;
const LONGEST_DESCRIPTION = 1024;

export function skillNameOf(text: string): string {
  const words =
    text
      .replace(/([a-z\d])([A-Z])/g, '$1 $2')
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? [];
  return words.join('-').slice(0, LONGEST_NAME).replace(/-$/, '');
}

export function skillFileOf(name: string, host: HostId): string {
  const folder = HOSTS[host].skill.folders.find((path) => !isPersonal(path));
  return `${folder}/${name}/SKILL.md`;
}

export function skillText(name: string, description: string, body: string): string {
  const summary = [...description.replace(/\s+/g, ' ').trim()]
    .slice(0, LONGEST_DESCRIPTION)
    .join('');
  // A name such as "true" or "404" must stay a string.
  const key = /^(\d+|true|false|null)$/.test(name) ? `"${name}"` : name;
  return `---\nname: ${key}\ndescription: ${JSON.stringify(summary)}\n---\n\n# ${name}\n\n${body}\n`;
}

/** A new skill, with what it will cost. It replaces nothing. */
export async function scaffoldSkill(
  project: ProjectView,
  name: string,
  description: string,
  body: string,
  from?: string,
): Promise<Outcome> {
  const file = skillFileOf(name, project.config.host);
  if (project.files.exists(file)) throw new UserError('fileExists', file);
  const text = skillText(name, description, body);
  const [entry] = (await readFile(file, project.context, text)).entries;
  if (entry?.kind !== 'skill') throw new Error(`${file} was not read as a skill.`);
  const pricer = await loadPricer(project.shown.model.id);
  const listing = pricer.listing(entry.listing, entry.description);
  const onUse = pricer.text(bodyOf(entry));
  return {
    message: `${file} sends ${costFigure(listing)} tokens on every turn, and ${costFigure(onUse)} more on use.`,
    changes: [{ file, edits: [{ start: 0, end: 0, text }], from }],
    created: file,
  };
}

/** Scaffolds a skill from a tool's definition. The tool stays. */
export async function skillFromTool(project: ProjectView, tool: Item<ToolEntry>): Promise<Outcome> {
  const { name, description, inputSchema } = tool.entry.definition;
  const [firstSentence] = description.trim().split(/(?<=[.!?。])\s|\n\s*\n/);
  const inputs = inputLines(inputSchema);
  const body = [
    description.trim(),
    inputs.length > 0 ? `## Inputs\n\n${inputs.join('\n')}` : '',
    `## Steps\n\nReplace this line with the command that does the work of \`${name}\`.`,
  ];
  const skill = await scaffoldSkill(
    project,
    skillNameOf(name) || 'new-skill',
    firstSentence || name,
    body.filter(Boolean).join('\n\n'),
    tool.entry.external ? tool.entry.file : undefined,
  );
  const now = `As a tool, ${name} sends ${itemFigure(tool, tool.resident.tokens)} tokens on every turn.`;
  return {
    ...skill,
    message: `${now} ${skill.message} The tool is still there: remove it once the skill works.`,
  };
}

function inputLines({ properties, required }: JsonObject): string[] {
  return Object.entries(isRecord(properties) ? properties : {}).map(([name, schema]) => {
    const { type, description, enum: values } = isRecord(schema) ? schema : ({} as JsonObject);
    const facts = [
      Array.isArray(values) ? values.map(String).join(' | ') : [type ?? []].flat().join(' | '),
      Array.isArray(required) && required.includes(name) ? 'required' : 'optional',
    ];
    const about = typeof description === 'string' ? `: ${description.replace(/\s+/g, ' ')}` : '';
    return `- \`${name}\` (${facts.filter(Boolean).join(', ')})${about}`;
  });
}
