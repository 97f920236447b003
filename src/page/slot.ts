import { el } from './dom';
import type { Child } from './dom';

/** A place on the page that is drawn again only when its data differs, and keeps the focus. */
export class Slot<Data> {
  readonly element = el('div', 'slot');
  private drawn: string | undefined;
  private owed: string | undefined;

  constructor(private readonly draw: (data: Data) => Child) {
    window.addEventListener('focus', () => this.repay());
  }

  show(data: Data): void {
    const text = JSON.stringify([data]);
    if (text === this.drawn) return;
    this.drawn = text;
    const active = document.activeElement;
    if (active instanceof HTMLElement && this.element.contains(active))
      this.owed = active.dataset.key;
    this.element.replaceChildren(this.draw(data) || '');
    // While the user types in the editor, focusing here would take the keyboard from them.
    if (document.hasFocus()) this.repay();
  }

  private repay(): void {
    const { owed } = this;
    this.owed = undefined;
    if (owed === undefined || document.activeElement !== document.body) return;
    const controls = [...this.element.querySelectorAll<HTMLElement>('[data-key]')];
    const heir =
      controls.find(({ dataset }) => dataset.key === owed) ??
      controls.find(({ tabIndex }) => tabIndex === 0);
    heir?.focus({ preventScroll: true });
  }
}
