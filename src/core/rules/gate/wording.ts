import type { CommandFix } from '../../base/problem';
import { plural, whole } from '../../base/text/format';
import { TITLES } from '../../base/titles';
import type { Gate } from '../../ledger/ratchet';

/** The option that names a surface, as a shell takes it. */
export function surfaceOption(id: string): string {
  return `--surface ${/^[\w:@./-]+$/.test(id) ? id : `'${id.replaceAll("'", "'\\''")}'`}`;
}

/** The command that pins one surface or, with none, every budget. */
export function pinCommand(surface?: string): string {
  return surface === undefined ? 'footprint pin' : `footprint pin ${surfaceOption(surface)}`;
}

/** What a gate limits, such as "Server git" or "the descriptions of Server git". */
export function subjectOf({ id, surface, name }: Gate): string {
  return `${name === 'floor' ? '' : `the ${name} of `}${surface?.title ?? id}`;
}

/** Such as "12 over its budget of 400". */
export function distanceText({ name, measured, budget = 0 }: Gate): string {
  const side = measured > budget ? 'over' : 'under';
  return `${whole(Math.abs(measured - budget))} ${side} ${name === 'floor' ? 'its' : 'their'} budget of ${whole(budget)}`;
}

export function figureText(gate: Gate): string {
  return `${plural(gate.measured, 'token')}, ${distanceText(gate)}`;
}

/** The pin that mends a gate which is refused. */
export function repinOffer(gate: Gate): CommandFix {
  const { id, surface, wanted, budget } = gate;
  const setting = `${TITLES.pin} to ${whole(wanted)} for ${subjectOf(gate)}`;
  const title =
    budget === undefined
      ? setting
      : !surface || surface.tokens === 0
        ? `${TITLES.pin} to none for ${subjectOf(gate)}, which no longer sends anything`
        : `${setting} (${wanted > budget ? 'up' : 'down'} from ${whole(budget)})`;
  return { title, command: 'pin', surface: id };
}
