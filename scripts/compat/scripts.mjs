// The features that a script uses. Without types, a member is known by its name alone.

import { data, find, lacking, load } from "./data.mjs";

const { parse } = load("acorn");
const TAKES_SELECTOR = /^(querySelector|querySelectorAll|closest|matches)$/;
const COMMON =
  /^(HTML\w*|SVGElement|Element|Node|Document|Window|Navigator|Location|History|CSSStyleSheet|Animation|Range|Selection|(UI|Mouse|Pointer|Keyboard|Submit)?Event|EventTarget|Abort\w+|Blob|File|FormData|Headers|Request|Response|URL\w*|Crypto|WebSocket)$/;

const members = new Map();
for (const [root, names] of [
  ["api", Object.keys(data.api).filter((name) => COMMON.test(name))],
  [
    "javascript.builtins",
    Object.keys(data.javascript.builtins).filter((name) => !/Temporal|Disposable/.test(name)),
  ],
]) {
  for (const name of names) {
    for (const member of Object.keys(find(`${root}.${name}`))) {
      members.set(member, [...(members.get(member) ?? []), `${root}.${name}.${member}`]);
    }
  }
}

// A name that is missing wherever it occurs.
function memberPaths(name) {
  const paths = members.get(name) ?? [];
  return paths.every((path) => lacking(path).length) ? paths.slice(0, 1) : [];
}

function* nodesOf(node) {
  if (node.type) yield node;
  for (const child of Object.values(node)) if (child && typeof child === "object") yield* nodesOf(child);
}

const textOf = (node) => String(node?.value ?? node?.quasis?.map(({ value }) => value.raw).join("") ?? "");

function pathsOf(node, declared) {
  const global = ({ name }) =>
    name && !declared.has(name) ? [`api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`] : [];
  switch (node.type) {
    case "MemberExpression": {
      const { object, property, computed } = node;
      if (computed || object.property?.name === "dataset") return global(object);
      if (["window", "globalThis"].includes(object.name)) return global(property);
      const statics = global(object).flatMap((path) => [
        `${path}.${property.name}`,
        `${path}.${property.name}_static`,
      ]);
      return [
        ...global(object),
        ...(/^[A-Z]/.test(object.name ?? "") ? statics : memberPaths(property.name)),
      ];
    }
    case "CallExpression":
    case "NewExpression": {
      const called = node.callee.name ?? node.callee.property?.name;
      const text = textOf(node.arguments[0]);
      if (called === "addEventListener") return memberPaths(`${text}_event`);
      if (TAKES_SELECTOR.test(called))
        return [...text.matchAll(/:([a-z-]+)/g)].map(([, name]) => `css.selectors.${name}`);
      return global(node.callee);
    }
    case "StaticBlock":
      return ["javascript.classes.static.initialization_blocks"];
    case "Literal":
      return /\(\?<[=!]/.test(node.regex?.pattern)
        ? ["javascript.regular_expressions.lookbehind_assertion"]
        : [];
    default:
      return [];
  }
}

export function scriptFeatures(text) {
  const nodes = [...nodesOf(parse(text, { ecmaVersion: 2022, sourceType: "module", locations: true }))];
  const bindings = nodes.flatMap(({ id, local, params = [] }) => [id, local, ...params].filter(Boolean));
  const declared = new Set(bindings.flatMap((each) => [...nodesOf(each)].map(({ name }) => name)));
  return nodes.flatMap((node) =>
    pathsOf(node, declared).map((path) => ({ line: (node.property ?? node).loc.start.line, path })),
  );
}
