import type { HostId } from '../base/entries';
import type { Host, Listed } from './host';

export type { Host };

/** The hosts turn a share of the window into characters at this rate. */
export const CHARACTERS_PER_TOKEN = 4;

const shareOfWindow =
  (share: number) =>
  (window: number | undefined): number =>
    window === undefined ? 8000 : Math.floor(window * CHARACTERS_PER_TOKEN * share);

const bullet = ({ name, description }: Listed): string =>
  description ? `- ${name}: ${description}` : `- ${name}`;

const element =
  (pathTag: string) =>
  ({ name, description, file }: Listed): string =>
    `<skill>\n<name>${name}</name>\n<description>${description}</description>\n` +
    `<${pathTag}>${file}</${pathTag}>\n</skill>`;

const alsoAtHome = (...paths: string[]): string[] => paths.flatMap((path) => [path, `~/${path}`]);

const CLAUDE_RULES = alsoAtHome('.claude/rules').map(
  (folder) => ({ folder, suffix: '.md', scope: 'paths' }) as const,
);

/** What each host loads. docs/hosts.md says the same in prose. */
export const HOSTS: Record<HostId, Host> = {
  'claude-code': {
    title: 'Claude Code',
    homes: ['.claude'],
    defersMcpTools: true,
    listingBudget: shareOfWindow(0.01),
    memoryCap: { lines: 200, bytes: 25_000 },
    instructions: {
      names: ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md'],
      files: ['~/.claude/CLAUDE.md'],
      rules: CLAUDE_RULES,
      // CLAUDE.local.md displaces AGENTS.md too, but a personal file never moves the floor.
      givesWay: { 'AGENTS.md': ['CLAUDE.md', '.claude/CLAUDE.md'] },
      rootDecides: true,
      importDepth: 4,
      stripsComments: true,
      maxFileBytes: 4 * 1024 * 1024,
    },
    skills: {
      folders: alsoAtHome('.claude/skills'),
      descriptionCap: 1536,
      listsWhenToUse: true,
      describesFromBody: true,
      manualBy: 'frontmatter',
      line: bullet,
    },
    commands: { folders: alsoAtHome('.claude/commands'), suffix: '.md', listed: true },
    agents: { folders: alsoAtHome('.claude/agents') },
  },
  codex: {
    title: 'Codex',
    homes: ['.codex'],
    defersMcpTools: true,
    listingBudget: shareOfWindow(0.02),
    instructions: {
      names: ['AGENTS.override.md', 'AGENTS.md'],
      files: ['~/.codex/AGENTS.override.md', '~/.codex/AGENTS.md'],
      rules: [],
      givesWay: { 'AGENTS.md': ['AGENTS.override.md'] },
      importDepth: 0,
      maxChainBytes: 32 * 1024,
    },
    skills: {
      folders: alsoAtHome('.agents/skills', '.codex/skills'),
      descriptionCap: 1024,
      manualBy: 'openai.yaml',
      line: (skill) => `${bullet(skill)} (file: ${skill.file})`,
    },
    commands: { folders: ['~/.codex/prompts'], suffix: '.md', listed: false },
    agents: { folders: [] },
  },
  copilot: {
    title: 'Copilot',
    homes: ['.github', '.copilot'],
    defersMcpTools: false,
    instructions: {
      names: ['AGENTS.md'],
      files: [
        '.github/copilot-instructions.md',
        '~/.copilot/copilot-instructions.md',
        'CLAUDE.md',
        'CLAUDE.local.md',
        ...alsoAtHome('.claude/CLAUDE.md'),
      ],
      rules: [
        { folder: '.github/instructions', suffix: '.instructions.md', scope: 'applyTo' },
        { folder: '~/.copilot/instructions', suffix: '.instructions.md', scope: 'applyTo' },
        ...CLAUDE_RULES,
      ],
      importDepth: 0,
    },
    skills: {
      folders: [
        '.github/skills',
        '~/.copilot/skills',
        ...alsoAtHome('.claude/skills', '.agents/skills'),
      ],
      manualBy: 'frontmatter',
      line: element('file'),
    },
    commands: { folders: ['.github/prompts'], suffix: '.prompt.md', listed: false },
    agents: { folders: ['.github/agents', '~/.copilot/agents', '.claude/agents'] },
  },
  cursor: {
    title: 'Cursor',
    homes: ['.cursor'],
    defersMcpTools: true,
    instructions: {
      names: ['AGENTS.md'],
      files: ['.cursorrules'],
      rules: [{ folder: '.cursor/rules', suffix: '.mdc', scope: 'alwaysApply' }],
      importDepth: 0,
    },
    skills: {
      folders: alsoAtHome('.cursor/skills', '.agents/skills'),
      manualBy: 'frontmatter',
      line: bullet,
    },
    commands: { folders: alsoAtHome('.cursor/commands'), suffix: '.md', listed: false },
    agents: { folders: alsoAtHome('.cursor/agents') },
  },
  gemini: {
    title: 'Gemini CLI',
    homes: ['.gemini'],
    defersMcpTools: false,
    instructions: {
      names: ['GEMINI.md'],
      files: ['~/.gemini/GEMINI.md'],
      rules: [],
      importDepth: 5,
    },
    skills: { folders: alsoAtHome('.gemini/skills', '.agents/skills'), line: element('location') },
    commands: { folders: alsoAtHome('.gemini/commands'), suffix: '.toml', listed: false },
    agents: { folders: alsoAtHome('.gemini/agents') },
  },
};
