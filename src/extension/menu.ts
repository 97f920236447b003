import { commands, window } from 'vscode';
import { contributes } from '../../package.json';
import type { Status } from '../core/views/status';

/** In the menu's order. Each has the title and the icon that it has in the palette. */
const DESCRIPTIONS = {
  'footprint.chooseSurface': 'Any server, agent, plugin or host here',
  'footprint.showReport': 'A chart of each floor, and what would save most',
  'footprint.planSavings': 'Steps that lower this floor, safest first',
  'footprint.installSkill': 'Your own agent then rewords what no step can cut',
  'footprint.switchHost': 'See the project as another coding agent loads it',
  'footprint.measureHost': 'What it really sends here, at no cost in tokens',
  'footprint.previewModel': 'Changes what you see, not the budgets',
  'footprint.importUsage': "Count calls in this project's agent logs",
  'footprint.defer': 'Send a tool only when the model asks for it',
  'footprint.deferCold': 'Those that are large and rarely called',
  'footprint.whichRung': 'Finds the way to add a capability that sends least',
  'footprint.addFact': 'To memory, loaded only when a prompt needs it',
  'footprint.previewRetrieval': 'See what a prompt would pull from memory',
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

export async function showMenu(status: Status | null): Promise<void> {
  const pin = status?.pin && {
    label: `$(pin) ${status.pin.title}`,
    description: status.pin.detail,
    command: 'footprint.pin',
  };
  const choices = pin ? [pin, ...CHOICES] : CHOICES;
  const choice = await window.showQuickPick(choices, { title: 'Footprint Lens' });
  const target = choice === pin ? { surface: status?.pin?.surface } : undefined;
  if (choice) await commands.executeCommand(choice.command, target);
}
