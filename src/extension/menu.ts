import { commands, window, type QuickPickItem } from 'vscode';
import type { Status } from '../server/protocol';

interface Choice extends QuickPickItem {
  command: string;
}

const PIN: Choice = {
  label: '$(pin) Pin budget',
  description: "Make today's floor the budget in footprint.json",
  command: 'footprint.pin',
};

const CHOICES: Choice[] = [
  {
    label: '$(list-tree) Show the floor',
    description: 'Every item, heaviest first',
    command: 'footprint.floor.focus',
  },
  {
    label: '$(graph) Show report',
    description: 'A treemap of the floor, and what would save most',
    command: 'footprint.showReport',
  },
  {
    label: '$(eye) Preview another model…',
    description: 'Changes what you see, not the gate',
    command: 'footprint.previewModel',
  },
  {
    label: '$(history) Import usage',
    description: "Count calls in this project's agent logs",
    command: 'footprint.importUsage',
  },
  {
    label: '$(fold-down) Defer all cold tools',
    description: 'Those that are expensive and rarely called',
    command: 'footprint.deferCold',
  },
  {
    label: '$(question) Which rung?',
    description: 'Find the cheapest way to add a capability',
    command: 'footprint.whichRung',
  },
  {
    label: '$(search) Preview retrieval…',
    description: 'See what a prompt would pull from memory',
    command: 'footprint.previewRetrieval',
  },
];

export async function showMenu(status: Status | null): Promise<void> {
  const choices = status?.offerPin ? [PIN, ...CHOICES] : CHOICES;
  const choice = await window.showQuickPick(choices, { title: 'Footprint Lens' });
  if (choice) await commands.executeCommand(choice.command);
}
