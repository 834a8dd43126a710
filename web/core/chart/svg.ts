// SVG as plain data, which a page renders with React and an export writes as text.
import { printable } from "../base/text.ts";

export interface Shape {
  tag: string;
  attributes: Record<string, string | number | undefined>;
  children: (Shape | string)[];
}

export function shape(
  tag: string,
  attributes: Shape["attributes"],
  ...children: Shape["children"]
): Shape {
  return { tag, attributes, children };
}

const escaped = (text: string): string =>
  printable(text).replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** React's spelling of an attribute, as SVG's. */
const attributeName = (name: string): string =>
  name === "viewBox" ? name : name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

export function toSvgText(node: Shape | string): string {
  if (typeof node === "string") return escaped(node);
  const attributes = Object.entries(node.attributes).flatMap(([name, value]) =>
    value === undefined ? [] : [` ${attributeName(name)}="${escaped(String(value))}"`],
  );
  return `<${node.tag}${attributes.join("")}>${node.children.map(toSvgText).join("")}</${node.tag}>`;
}
