import { commands, window } from 'vscode';
import { contributes } from '../../package.json';
import type { Status } from '../core/views/status';
import type { UsableCommands } from './usable-commands';

/** In the menu's order. Each has the title and the icon that it has in the palette. */
const DESCRIPTIONS = {
  'footprint.chooseSurface': 'Any server, agent, plugin or coding agent here',
  'footprint.showReport': 'A chart of each floor, and what would save most',
  'footprint.planSavings': 'Steps that lower this floor, safest first',
  'footprint.installSkill': 'Lets your coding agent shorten the wording for you',
  'footprint.switchHost': 'See the project as another coding agent loads it',
  'footprint.measureHost': 'Shows all that it sends before you type. Spends no tokens',
  'footprint.previewModel': 'See the counts for another model. Budgets stay as they are',
  'footprint.importUsage': "Find out from your agent's logs which tools are rarely used",
  'footprint.defer': 'Send a tool only when the model asks for it',
  'footprint.deferCold': 'Load large, rarely used tools only on demand',
  'footprint.whichRung': 'Tool, skill, plugin or server? Find the one that sends least',
  'footprint.addFact': 'It is loaded only when a prompt needs it',
  'footprint.previewRetrieval': 'Type a prompt, and see the facts that it matches',
};

const CHOICES = [
  {
    label: '$(list-tree) Show the Floor',
    description: 'All that is sent on every turn, heaviest first',
    command: 'footprint.floor.focus',
  },
  ...Object.entries(DESCRIPTIONS).flatMap(([command, description]) =>
    contributes.commands
      .filter((one) => one.command === command)
      .map(({ icon, title }) => ({ label: `${icon} ${title}`, description, command })),
  ),
];

export async function showMenu(status: Status | null, usable: UsableCommands): Promise<void> {
  const pin = status?.pin && {
    label: `$(pin) ${status.pin.title}`,
    description: status.pin.detail,
    command: 'footprint.pin',
  };
  const others = CHOICES.filter(({ command }) => usable.allows(command));
  const choices = pin ? [pin, ...others] : others;
  const choice = await window.showQuickPick(choices, { title: 'Footprint Lens' });
  const target = choice === pin ? { surface: status?.pin?.surface } : undefined;
  if (choice) await commands.executeCommand(choice.command, target);
}
