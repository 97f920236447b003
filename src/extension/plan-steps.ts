import { commands, QuickPickItemKind, ThemeIcon, window, type QuickPickItem } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import type { StepsRequest, TotalRequest } from '../server/protocol';
import { oneAtATime } from './one-at-a-time';
import { titleOf } from './titles';

interface Row extends QuickPickItem {
  at?: number;
}

/** A list to tick, whose title is the measured total of what is ticked. Cancelling gives none. */
export function tickSteps(
  client: LanguageClient,
  { hint, byHand, isOutOfReach, steps }: StepsRequest,
): Promise<number[]> {
  const list = window.createQuickPick<Row>();
  const rows: Row[] = steps.flatMap(({ label, detail, group }, at) => [
    ...(group === steps[at - 1]?.group
      ? []
      : [{ label: group, kind: QuickPickItemKind.Separator }]),
    { label, detail, at },
  ]);
  const advice = byHand.map((label) => ({ label: `$(edit) ${label}` }));
  const heading = { label: 'By hand', kind: QuickPickItemKind.Separator };
  list.items = isOutOfReach ? [heading, ...advice, ...rows] : rows;
  list.buttons = [
    {
      iconPath: new ThemeIcon('sparkle'),
      tooltip: titleOf('installSkill'),
    },
  ];
  list.onDidTriggerButton(() => {
    list.hide();
    void commands.executeCommand('footprint.installSkill');
  });
  list.title = titleOf('planSavings');
  list.placeholder = hint;
  list.canSelectMany = list.ignoreFocusOut = list.keepScrollPosition = true;
  list.selectedItems = list.items.filter(({ at }) => steps[at ?? -1]?.ticked);

  const ticked = (): number[] => list.selectedItems.flatMap(({ at }) => at ?? []);
  let isOpen = true;
  const showTotal = oneAtATime(async () => {
    if (!isOpen) return;
    list.busy = true;
    const request: TotalRequest = { ticked: ticked() };
    const title = await client.sendRequest<string>('footprint/total', request).catch(() => '');
    if (isOpen) Object.assign(list, { title, busy: false });
  });

  return new Promise((resolve) => {
    list.onDidChangeSelection(showTotal);
    list.onDidAccept(() => {
      resolve(ticked());
      list.hide();
    });
    list.onDidHide(() => {
      isOpen = false;
      resolve([]);
      list.dispose();
    });
    list.show();
    void showTotal();
  });
}
