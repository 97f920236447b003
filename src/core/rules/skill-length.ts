import { moveSectionFixes } from '../fixes/move-section';
import { plural, whole } from '../base/text/format';
import { at } from './rule';
import type { ItemRule } from './rule';

export const skillLengthRule: ItemRule = (item, project) => {
  const { limits } = project.config;
  const { entry } = item;
  if (entry.kind !== 'skill') return [];
  const overruns: string[] = [];
  if (entry.bodyLines > limits.skillLines) {
    overruns.push(`${plural(entry.bodyLines, 'line')} (limit ${whole(limits.skillLines)})`);
  }
  if (item.body.tokens > limits.skillTokens) {
    const about = item.body.approximate ? 'about ' : '';
    overruns.push(
      `${about}${plural(item.body.tokens, 'token')} (limit ${whole(limits.skillTokens)})`,
    );
  }
  if (overruns.length === 0) return [];
  const message =
    `The body of ${entry.name} has ${overruns.join(' and ')}, and all of it loads on each use. ` +
    'Move detail to references/, which loads only when needed.';
  return [
    { ...at(item), code: 'SKILL_TOO_LONG', message, offers: () => moveSectionFixes(item, project) },
  ];
};
