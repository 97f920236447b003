import type { Offer } from '../../base/problem';
import { plural, whole } from '../../base/text/format';
import type { Locate } from '../../config/locate';
import type { ProjectView } from '../../project/view';

/** What the gate's rules share. */
export interface Judging {
  project: ProjectView;
  locate: Locate;
  /** False while something new can't be read, since a lower figure is then no saving. */
  mayLower: boolean;
}

export const TO_RAISE = 'Cut it back, or raise the budget with "footprint pin".';
export const TO_LOWER = 'Lower the budget with "footprint pin", so that the saving is kept.';

export function standing(measured: number, budget: number): string {
  const side = measured > budget ? 'over' : 'under';
  return `${plural(measured, 'token')}, ${whole(Math.abs(measured - budget))} ${side} its budget of ${whole(budget)}`;
}

export function growthSince(before: number | undefined, now: number): string {
  return before === undefined
    ? `is new since the pin, and adds ${plural(now, 'token')}`
    : `grew by ${plural(now - before, 'token')} since the pin, to ${whole(now)}`;
}

export function repin(subject: string, measured: number, budget: number): () => Offer[] {
  const title =
    measured > budget
      ? `Raise ${subject} to ${whole(measured)} (+${whole(measured - budget)})`
      : `Lower ${subject} to ${whole(measured)} (−${whole(budget - measured)})`;
  return pinOffer(title);
}

export function pinOffer(title: string): () => Offer[] {
  return () => [{ title, command: 'pin' }];
}
