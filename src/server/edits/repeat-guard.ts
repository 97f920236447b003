import type { Call } from '../commands/call';

/** A double click sends a command twice. The second does nothing, and is no error. */
export class RepeatGuard {
  private last: { request: string; call: Call; running: boolean } | undefined;

  async once(request: string, call: Call, run: () => Promise<void>): Promise<void> {
    const { last } = this;
    // A question that was put aside must not block its command for good.
    const underWay = last?.running && !last.call.hasAsked;
    if (last?.request === request && (underWay || last.call.isLatestEdit)) return;
    const current = { request, call, running: true };
    this.last = current;
    await run().finally(() => (current.running = false));
  }
}
