// The features that a style sheet uses.

import { data, load } from "./data.mjs";

const { parse, walk } = load("css-tree");
const UNITS = [
  [/^cq/, "container_query_length_units"],
  [/^dv/, "viewport_percentage_units_dynamic"],
];

// Functions are filed under the type that they give, or the property that takes them.
function functionPaths(name, property) {
  const types = Object.keys(data.css.types).map((type) => `css.types.${type}.${name}`);
  return [`css.types.${name}`, `css.properties.${property}.${name}`, ...types];
}

function pathsOf(node, { atrule, declaration, rule, function: within }) {
  const property = declaration?.property;
  switch (node.type) {
    case "Atrule":
      return [`css.at-rules.${node.name}`, ...(rule ? ["css.selectors.nesting"] : [])];
    case "Rule":
      return rule ? ["css.selectors.nesting"] : [];
    case "Feature":
      return [`css.at-rules.${atrule.name}.${node.name.replace(/^(min|max)-/, "")}`];
    case "FeatureRange":
      return [`css.at-rules.${atrule.name}.range_syntax`];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return node.name.startsWith("-") ? [] : [`css.selectors.${node.name}`];
    case "Declaration":
      return node.property.startsWith("-") ? [] : [`css.properties.${node.property}`];
    case "Function":
      return functionPaths(node.name, property);
    case "Dimension":
      return [`css.types.length.${UNITS.find(([unit]) => unit.test(node.unit))?.[1] ?? node.unit}`];
    case "Identifier":
      if (!declaration) return node.name === "or" ? [`css.at-rules.${atrule.name}.or_syntax`] : [];
      if (node.name === "from" && within) return [`css.types.color.${within.name}.relative_syntax`];
      if (property.startsWith("-")) return [];
      return [`css.properties.${property}.${node.name}`, `css.types.global_keywords.${node.name}`];
    default:
      return [];
  }
}

function prefixesOf(declaration, block) {
  const written = (prefix) =>
    block.children.some(({ property }) => property === prefix + declaration.property);
  return declaration && block ? ["-webkit-", "-moz-"].filter(written) : [];
}

export function cssFeatures(text, line = 1) {
  const onParseError = (error) => {
    throw error;
  };
  const found = [];
  walk(parse(text, { positions: true, parseCustomProperty: true, line, onParseError }), function (node) {
    const prefixes = prefixesOf(this.declaration ?? (node.type === "Declaration" && node), this.block);
    for (const path of pathsOf(node, this)) found.push({ line: node.loc.start.line, path, prefixes });
  });
  return found;
}
