import type { HostPart } from './capture';
import { apiName } from './parts';

/** A stretch of a request's text that a host marks as one skill, file, hook or server. */
export interface Section extends Pick<HostPart, 'kind' | 'name'> {
  text: string;
}

/** Where a host doesn't say which hook it was. */
export const ANY_HOOK = 'hook output';

/** Claude Code joins its notices in one text, so each ends where a known one starts. */
const NEXT_NOTICE = String.raw`(?=\n+(?:# Environment|# MCP Server Instructions|The following (?:deferred tools|skills)|Available agent types|Today's date|\w+(?::\w+)? hook (?:success|additional context):)|</system-reminder>|\0)`;

const upToNextNotice = (start: RegExp): RegExp =>
  new RegExp(`${start.source}[^]*?${NEXT_NOTICE}`, 'gm');

/** Each match is a section. Without a group `name`, the last field names it. */
const MARKED: [Section['kind'], RegExp, string?][] = [
  ['hook', upToNextNotice(/^(?<name>\w+)(?::\w+)? hook (?:success|additional context):/)],
  ['hook', /^<hook_context>[^]*?<\/hook_context>/gm, ANY_HOOK],
  ['skill', /<skill>\s*<name>(?<name>.*?)<\/name>[^]*?<\/skill>/g],
  ['agent', /<(?:sub)?agent>\s*<name>(?<name>.*?)<\/name>[^]*?<\/(?:sub)?agent>/g],
  [
    'instructions',
    /^Contents of (?<name>.+?)(?: \([^()]*\))?:\n[^]*?(?=^Contents of .*:$|^# currentDate|<\/system-reminder>|\0)/gm,
  ],
  ['instructions', /^--- Context from: (?<name>.+) ---\n[^]*?^--- End of Context from: .*/gm],
  [
    'instructions',
    /^Instructions from: (?<name>.+)\n[^]*?(?=^Instructions from: |^<mcp_instructions>|^Skills provide|^<available_skills>|\0)/gm,
  ],
  ['instructions', /^<attachment filePath="(?<name>[^"]+)"[^]*?<\/attachment>/gm],
  ['instructions', /^<(INSTRUCTIONS|custom_instruction)>[^]*?<\/\1>/gm, 'instructions'],
  ['server', /<server name="(?<name>[^"]+)">[^]*?<\/server>/g],
  ['server', /provided by the tool server '(?<name>.+)':[^]*?\[end of server instructions\]/g],
  ['server', /^(?<name>\S+) MCP server\b.*Tools prefixed with .*(?:\n- .*)*/gm],
  // A deferred tool, or a deferred server, by its name alone.
  ['server', /^(?:- )?mcp__(?<name>[\w-]+?)(?:__[\w-]+|: .*)?$/gm],
];

/** Each match is a list, in which a line that matches the second pattern starts a section. */
const LISTS: [Section['kind'], RegExp, RegExp][] = [
  ['skill', upToNextNotice(/^The following skills are available/), /^- (\S+?)(?:: |$)/m],
  ['skill', /^### Available skills\n(?:- .*\n)*/gm, /^- (\S+?):\s/m],
  ['agent', /^Available agent types.*\n[^]*?\n\n/gm, /^- (\S+?): /m],
  ['server', upToNextNotice(/^# MCP Server Instructions/), /^## (.+)/m],
];

/** What the hosts mark in a request's texts. The rest of them is a host's own prompt. */
export function sectionsOf(texts: string[]): Section[] {
  const whole = texts.map((text) => `${text}\n\0\n`).join('');
  const marked = MARKED.flatMap(([kind, pattern, name = '']) =>
    [...whole.matchAll(pattern)].map(({ 0: text, groups }) => ({
      kind,
      name: groups?.name ?? name,
      text,
    })),
  );
  const listed = LISTS.flatMap(([kind, list, start]) =>
    (whole.match(list) ?? [])
      .flatMap((text) => text.split(/^(?=- |## )/m))
      .reduce<Section[]>((found, text) => {
        const [name, last] = [start.exec(text)?.[1], found.at(-1)];
        // A server's instructions may have headings of their own.
        const isStart = name && (kind !== 'server' || whole.includes(`mcp__${apiName(name)}__`));
        if (isStart) found.push({ kind, name, text });
        else if (last) last.text += text;
        return found;
      }, []),
  );
  return [...marked, ...listed];
}
