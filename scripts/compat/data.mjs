// The oldest browsers that are supported, and what MDN's data says of them.

import { createRequire } from "node:module";
import { delimiter } from "node:path";

// web/static/shared/outdated.js turns older ones away.
const OLDEST = { safari: "15.4", safari_ios: "15.4", firefox: "115", chrome: "111" };

// A page works without these, and without what the data files under them.
const HARMLESS = [
  // Finer points of the look.
  "css.properties.scrollbar-color",
  "css.properties.scrollbar-width",
  "css.properties.text-wrap",
  // Kafkas Halle turns at once instead of slowly.
  "css.at-rules.property",
  // Safari has no forced colours.
  "css.at-rules.media.forced-colors",
  "css.properties.forced-color-adjust",
  // They mean something only on a phone, or only on a computer.
  "api.Element.contextmenu_event",
  "css.properties.cursor",
  "html.elements.link.rel.icon",
  "html.elements.meta.name.viewport",
  "html.global_attributes.autocapitalize",
  "html.global_attributes.autofocus",
  // Safari 15.4 lets the focus reach a covered board.
  "api.HTMLElement.inert",
  "html.global_attributes.inert",
  // The site need not be installed, and app/notifications.js looks for these before it uses them.
  "api.Notification",
  "api.Window.pushManager",
  "html.elements.link.rel.manifest",
  // Without it, a button shows a moment before it works.
  "html.elements.script.blocking",
  // The server's replies have a field of this name.
  "api.HTMLButtonElement.command",
];

export const isHarmless = (path) => HARMLESS.some((each) => `${path}.`.startsWith(`${each}.`));

// npx only puts its packages' commands on the path, and the packages lie beside those.
const commands = process.env.PATH.split(delimiter).find((folder) => folder.includes("_npx"));
export const load = createRequire(commands ?? import.meta.url);
export const data = load("@mdn/browser-compat-data");

export const find = (path) => path.split(".").reduce((node, key) => node?.[key], data);

function since(version, oldest) {
  if (!version || version === "preview") return false;
  return version.replace("≤", "").localeCompare(oldest, "en", { numeric: true }) <= 0;
}

// `prefixes` are those with which the feature is written as well.
export function lacking(path, prefixes = []) {
  const support = find(path)?.__compat?.support;
  if (!support) return [];
  return Object.entries(OLDEST).flatMap(([browser, oldest]) => {
    const ways = [support[browser]]
      .flat()
      .filter((way) => way && !way.flags && !way.alternative_name)
      .filter((way) => since(way.version_added, oldest) && !since(way.version_removed, oldest));
    if (ways.some(({ prefix }) => !prefix || prefixes.includes(prefix))) return [];
    return [`${data.browsers[browser].name} ${oldest}${ways.length ? ` without ${ways[0].prefix}` : ""}`];
  });
}
