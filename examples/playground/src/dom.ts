export const byId = <Found extends HTMLElement>(id: string) => document.getElementById(id) as Found;

/** Text goes in only as text nodes, so nothing from a template or a link can become markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const span = (className: string, text: string) => element('span', { className }, text);

export const button = (className: string, onclick: () => void, ...children: (Node | string)[]) =>
  element('button', { type: 'button', className, onclick }, ...children);

/** Draws a part only when its data has changed, so that it keeps its focus and a click in progress. It tells whether it drew. */
export function redraw(parent: HTMLElement, data: unknown, draw: () => Node[]): boolean {
  const key = JSON.stringify(data);
  if (parent.dataset.key === key) return false;
  parent.dataset.key = key;
  parent.replaceChildren(...draw());
  return true;
}

/** Draws the first `most` items, and a row that counts the rest. */
export function rowsOf<Item>(
  items: readonly Item[],
  rowOf: (item: Item) => Node,
  moreOf: (text: string) => Node,
  most = 50,
): Node[] {
  const more = items.length - most;
  return [...items.slice(0, most).map(rowOf), ...(more > 0 ? [moreOf(`and ${more} more`)] : [])];
}

export function centre(list: HTMLElement, item: HTMLElement | null): void {
  if (item) list.scrollLeft = item.offsetLeft - (list.clientWidth - item.clientWidth) / 2;
}
