import picomatch from 'picomatch';
import { isListed } from '../../../base/entries';
import type { Entry, Load } from '../../../base/entries';
import { isPersonal } from '../../../base/files';
import { reachOf } from '../../../base/reach';
import { isOutside, nameOf, parentOf } from '../../../base/paths';
import type { Framing, Host, ListedFacts, ListedFile, ListedLoading, RuleFolder } from '../../host';
import { alsoAtHome, always, bullet, CHARACTERS_PER_TOKEN, SOME_FILE } from '../../parts';
import { EFFORTS, onDemand, optional, SKILL_KEYS } from '../../parts';
import { oneOrMany, positive } from '../../settings';
import { builtIn } from './built-in';
import { guards, mcp, MCP_JSON } from './mcp';
import { plugins } from './plugins';
import { envOf, isTruthy, LAYERS, setting, SETTINGS, systemPrompts } from './settings';

export const CLAUDE_RULES: RuleFolder[] = alsoAtHome('.claude/rules').map((folder) => ({
  folder,
  suffix: '.md',
  scope: 'paths',
}));

const SKILLS = '.claude/skills';

function overridden(listed: ListedFile): ListedLoading | undefined {
  const { file, name, pathName, inPlugin, files } = listed;
  if (inPlugin) return undefined;
  const overrides = [name, pathName].map((key) =>
    setting(files, isPersonal(file), 'skillOverrides', key),
  );
  const override = overrides.find(Boolean);
  const note = `skillOverrides sets it to "${String(override)}".`;
  if (override === 'name-only') return { ...always(note), sends: 'name' };
  if (override === 'user-invocable-only') return onDemand(note);
  return override === 'off' ? optional(note) : undefined;
}

function givesWayToSkill({ file, files }: ListedFile): ListedLoading | undefined {
  const skill = file.replace(/\.claude\/commands\/([^/]+)\.md$/, '.claude/skills/$1/SKILL.md');
  return skill !== file && files.exists(skill)
    ? optional(`The skill ${skill} has its name, and takes its place.`, `${skill} takes its place`)
    : undefined;
}

function scoped({ file, inPlugin, items }: ListedFile): ListedLoading | undefined {
  const globs = items('paths');
  if (inPlugin || globs.every((glob) => glob === '**')) return undefined;
  const base = file.slice(0, file.lastIndexOf(SKILLS));
  const reach = isOutside(file) ? undefined : reachOf(base, globs.join());
  return { ...onDemand(`Listed only for work on files that match ${globs.join(', ')}.`), reach };
}

function toolsOf({ items }: ListedFile): string {
  const [allowed, denied] = [items('tools'), new Set(items('disallowedTools'))];
  if (allowed.length > 0) return allowed.filter((tool) => !denied.has(tool)).join(', ') || 'None';
  return denied.size > 0 ? `All tools except ${[...denied].join(', ')}` : 'All tools';
}

const LIKE_A_SKILL: Omit<ListedFacts, 'folders'> = {
  line: bullet,
  readsManualKey: true,
  listsWhenToUse: true,
  describesFromBody: true,
  descriptionCap: ({ file, files }) =>
    positive(setting(files, isPersonal(file), 'skillListingMaxDescChars')) ?? 1536,
  keys: `${SKILL_KEYS.join(' ')} when_to_use argument-hint arguments disable-model-invocation user-invocable disallowed-tools model effort context agent background hooks paths shell`.split(
    ' ',
  ),
};

function framing(entry: Entry, load: Load): Framing | undefined {
  const { kind, name, file } = entry;
  if (kind === 'instructions' && !entry.embedded) {
    const heading = `Contents of ${SOME_FILE} (project instructions, checked into the codebase):`;
    return { text: `${heading}\n\n`, once: 75 };
  }
  if (kind === 'server') return entry.text ? { text: `## ${name}\n\n`, once: 55 } : undefined;
  // A skill goes by its folder's name, and a different one of its own follows in brackets.
  const folder = nameOf(parentOf(file));
  if (kind === 'skill' && folder !== name) return { text: `${folder} ()\n` };
  return isListed(entry) || load === 'deferred' ? { text: '\n' } : undefined;
}

/** The characters of its own skills in the listing, which are never cut. */
const BUNDLED_SKILLS = 6452;
const CLAUDE = /claude|sonnet|opus|haiku|fable|mythos/i;
const OLDER_MODELS = /(sonnet|opus|haiku).4(?!.[78]\b)/i;

const OWN_FILES = ['CLAUDE.md', '.claude/CLAUDE.md'];

export const claudeCode: Host<'claude-code'> = {
  id: 'claude-code',
  title: 'Claude Code',
  homes: [parentOf(SETTINGS)],
  worktrees: '.claude/worktrees',
  agentMemory: ['.claude/agent-memory', '.claude/agent-memory-local'],
  signs: [
    ...['CLAUDE.md', MCP_JSON.file, SETTINGS],
    ...['CLAUDE.md', 'AGENTS.md', 'rules', 'skills', 'commands', 'agents'].map(
      (name) => `.claude/${name}`,
    ),
  ],
  readsAbove: ['instructions', 'skill'],
  personalNames: ['CLAUDE.local.md', 'settings.local.json'],
  models: { runs: CLAUDE, usual: 'claude-sonnet-5' },
  window({ id, contextWindow }, files) {
    const isOff = isTruthy(envOf(files, false, 'CLAUDE_CODE_DISABLE_1M_CONTEXT'));
    // The 4.6 models have their long window only by opting in.
    return isOff || /(sonnet|opus).4.6(?!.*\[1m\])/i.test(id) ? 200_000 : contextWindow;
  },
  builtIn,
  memoryCap: { lines: 200, characters: 25_000 },
  instructions: {
    names: [...OWN_FILES, 'CLAUDE.local.md', 'AGENTS.md', '.claude/AGENTS.md'],
    files: ['~/.claude/CLAUDE.md'],
    rules: CLAUDE_RULES,
    // CLAUDE.local.md displaces AGENTS.md too, but a personal file never moves the floor.
    givesWay: { 'AGENTS.md': OWN_FILES, '.claude/AGENTS.md': OWN_FILES },
    givesWayAbove: true,
    importDepth: 4,
    stripsComments: true,
    strictScope: true,
    maxFileBytes: 4 * 1024 * 1024,
    excludes(file, personal, files) {
      // The patterns are meant for absolute paths, so only those that fit any checkout can match.
      const globs = oneOrMany(setting(files, personal, 'claudeMdExcludes')).filter((glob) =>
        glob.startsWith('**'),
      );
      const isExcluded =
        globs.length > 0 && picomatch(globs, { dot: true })(file.replaceAll('../', ''));
      return isExcluded ? 'claudeMdExcludes leaves it out.' : undefined;
    },
  },
  skill: {
    ...LIKE_A_SKILL,
    folders: alsoAtHome(SKILLS),
    foundBelow: true,
    loading: (skill) => overridden(skill) ?? scoped(skill),
  },
  command: {
    ...LIKE_A_SKILL,
    folders: alsoAtHome('.claude/commands'),
    loading: (command) => givesWayToSkill(command) ?? overridden(command),
  },
  agent: {
    folders: alsoAtHome('.claude/agents'),
    needs: ['name', 'description'],
    preloadKey: 'skills',
    line: bullet,
    detail: (agent) => ` (Tools: ${toolsOf(agent)})`,
    routing: { effortKey: 'effort', efforts: EFFORTS, checksModel: true },
    keys: 'name description tools disallowedTools model effort permissionMode maxTurns skills mcpServers hooks memory background isolation color initialPrompt'.split(
      ' ',
    ),
  },
  listingBudget(window, files, model) {
    const share = positive(setting(files, false, 'skillListingBudgetFraction')) ?? 0.01;
    const fixed = positive(setting(files, false, 'env', 'SLASH_COMMAND_TOOL_CHAR_BUDGET'));
    // For an estimator or another maker's model, there is only the documented rule.
    const isMeasured = CLAUDE.test(model);
    const perToken = isMeasured && !OLDER_MODELS.test(model) ? 3 : CHARACTERS_PER_TOKEN;
    const size = fixed ?? Math.floor((window ?? 200_000) * perToken * share);
    const hasOwn = isMeasured && setting(files, false, 'disableBundledSkills') !== true;
    const taken = hasOwn ? BUNDLED_SKILLS : 0;
    return { size, taken, unit: 'characters', overflow: 'drops-descriptions' };
  },
  framing,
  settingsFiles: LAYERS,
  injected: systemPrompts,
  hooks: {
    events: ['SessionStart', 'UserPromptSubmit'],
    takesPlainText: true,
    areOff: (file, files) => setting(files, isPersonal(file), 'disableAllHooks') === true,
  },
  guards,
  mcp,
  plugins,
};
