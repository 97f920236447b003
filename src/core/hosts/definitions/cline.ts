import { hookOnAll } from '../guards';
import type { Host, RuleFolder } from '../host';
import { alsoAtHome, bullet, SKILL_KEYS } from '../parts';

const RULES = ['.clinerules', '.cline/rules', '~/Documents/Cline/Rules'].flatMap((folder) =>
  ['.md', '.txt'].map((suffix): RuleFolder => ({
    folder,
    suffix,
    scope: 'paths',
    except: ['workflows', 'hooks', 'skills'],
  })),
);

export const cline: Host<'cline'> = {
  id: 'cline',
  title: 'Cline',
  homes: ['.cline', '.clinerules'],
  signs: ['.clinerules', '.cline/rules', '.cline/skills'],
  instructions: {
    names: ['AGENTS.md'],
    files: ['.clinerules', '.cursorrules', '.windsurfrules', '~/.agents/AGENTS.md'],
    rules: RULES,
    skipsSubfolders: true,
  },
  skill: {
    folders: [...alsoAtHome('.cline/skills'), '.clinerules/skills', '.claude/skills'],
    skipsCopies: true,
    needs: ['description'],
    line: bullet,
    keys: SKILL_KEYS,
  },
  guards: {
    // A hook is a script that is named after its event.
    paths: ['.clinerules/hooks', '.cline/hooks', '~/Documents/Cline/Hooks'],
    read: (_, { file }) => (/\/PreToolUse(\.\w+)?$/.test(file) ? [hookOnAll('PreToolUse')] : []),
  },
};
