// The elements, attributes and styles that a template or a picture uses.

import { cssFeatures } from "./css.mjs";
import { data } from "./data.mjs";

const JINJA = /\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}/gs;
const TAG = /<([a-zA-Z][\w-]*)((?:"[^"]*"|[^">])*)>/g;
const ATTRIBUTE = /([\w-]+)(?:="([^"]*)")?/g;

export function* markupFeatures(template) {
  const text = template.replace(JINJA, (code) => code.replace(/./g, " "));
  const lineAt = (index) => text.slice(0, index).split("\n").length;
  for (const { 1: tag, 2: attributes, index } of text.matchAll(TAG)) {
    const line = lineAt(index);
    const element = `${tag in data.html.elements ? "html" : "svg"}.elements.${tag}`;
    yield { line, path: element };
    for (const [, name, value = ""] of attributes.matchAll(ATTRIBUTE)) {
      const paths = [`html.global_attributes.${name}`, `${element}.${name}`];
      for (const path of paths) yield* [path, `${path}.${value}`].map((each) => ({ line, path: each }));
      if (name === "style") yield* cssFeatures(`*{${value}}`, line);
      if (
        /^(fill|stroke|color|stop-color)$/.test(name) &&
        /^[a-z-]+\(/.test(value) &&
        !value.startsWith("url")
      )
        yield* cssFeatures(`*{color:${value}}`, line);
    }
  }
  for (const { 1: style, index } of text.matchAll(/<style[^>]*>(.*?)<\/style>/gs)) {
    yield* cssFeatures(style, lineAt(index));
  }
}
