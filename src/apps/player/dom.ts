export type Child = Node | string | false | undefined;

/** An element with properties and children. Strings become text nodes, so nothing that a user wrote is ever markup. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: string | Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  fill(element, ...children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

export function button(label: Child | Child[], onclick: () => void, className = ""): HTMLButtonElement {
  return el("button", { type: "button", className, onclick }, ...[label].flat());
}

export function form(submit: () => void, ...children: Child[]): HTMLFormElement {
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    submit();
  };
  return el("form", { onsubmit }, ...children);
}
