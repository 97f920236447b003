import { contributes } from '../../package.json';
import type { CommandName } from '../core/base/titles';

/** A command's title in the palette. The extension's bundle holds nothing of the core. */
export function titleOf(name: CommandName): string {
  return contributes.commands.find(({ command }) => command === `footprint.${name}`)?.title ?? name;
}
