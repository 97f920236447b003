import { describe, expect, it } from 'vitest';
import { sectionsOf } from '../../src/core/hosts/request-sections';

const lines = (...all) => all.join('\n');
const OWN = 'OWN PROMPT';

describe("the sections of a host's request", () => {
  it.each([
    [
      "Claude Code's server instructions, which may have headings",
      [
        lines(
          ...['mcp__my_docs__find', '', '# MCP Server Instructions', ''],
          ...['## my.docs', 'Search first.', '## Limits', 'KEPT', '', `Today's date ${OWN}`],
        ),
      ],
      ['server my_docs', 'server my.docs'],
    ],
    [
      "a hook's output in Gemini CLI, whose prompt names the tag",
      [
        `Hooks answer in \`<hook_context>\` tags. ${OWN}`,
        '<hook_context>KEPT</hook_context>\n\nhi',
      ],
      ['hook hook output'],
    ],
    [
      "opencode's files and skills",
      [
        lines(
          ...[OWN, 'Instructions from: /a/AGENTS.md', 'KEPT', '<available_skills>'],
          ...['<skill>', '<name>pdf</name>', '</skill>', '</available_skills>', OWN],
        ),
      ],
      ['skill pdf', 'instructions /a/AGENTS.md'],
    ],
    [
      "Codex's skills and deferred servers",
      [lines('### Available skills', '- pdf: (file: KEPT)', OWN), '- mcp__notes: Notes.'],
      ['server notes', 'skill pdf'],
    ],
  ])("are found without the host's own words: %s", (_, texts, names) => {
    const sections = sectionsOf(texts);
    const text = sections.map((one) => one.text).join();
    expect(sections.map(({ kind, name }) => `${kind} ${name}`)).toEqual(names);
    expect(text).toContain('KEPT');
    expect(text).not.toContain(OWN);
  });
});
