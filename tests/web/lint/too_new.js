// Finds what a script or style sheet uses that Chromium 76 lacks, by MDN's compatibility data.

import { createRequire } from "node:module";
import { parse as parseScript } from "acorn";
import { full } from "acorn-walk";
import { parse as parseStyle, walk } from "css-tree";

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

export const OLDEST = 76;
const ITS_SYNTAX = 2019;
// An old browser skips these, and nothing is lost.
const HARMLESS = new Set(["color-scheme", "focus-visible", "forced-colors"]);

/** Whether Chromium has had it since OLDEST, with no prefix or flag. */
function old({ __compat }) {
  return [__compat.support.chrome].flat().some(
    ({ version_added: added, version_removed, prefix, flags, alternative_name }) =>
      parseFloat(String(added).replace("≤", "")) <= OLDEST &&
      !(parseFloat(version_removed) <= OLDEST || prefix || flags || alternative_name),
  );
}

const late = (feature) => Boolean(feature?.__compat) && !old(feature);
const members = (feature) => Object.entries(feature).filter(([name]) => name !== "__compat");
const family = (feature) => members(feature).flatMap((each) => [each, ...family(each[1])]);

// A script does not say what its objects are. So a member is judged by its name, on the kinds of
// object that a page handles, and passes if any of them has had it for long enough.
const KINDS = /^(Abort|Audio|BaseAudio|Canvas|CSSStyle|Document|DOMTokenList|Element|Event|HTML|Navigator|Node|Response)/;
const BUILTINS = ["Array", "Map", "Object", "Promise", "RegExp", "Set", "String"];
const MEMBERS = [
  ...Object.keys(api).filter((name) => KINDS.test(name)).map((name) => api[name]),
  ...BUILTINS.map((name) => javascript.builtins[name]),
].flatMap(members);
const GLOBALS = { ...api.Window, ...api, ...javascript.builtins };
const FUNCTIONS = family(css.types);

function lateEverywhere(features, name) {
  const found = features.filter(([each, feature]) => each === name && feature.__compat);
  return found.length > 0 && found.every(([, feature]) => late(feature));
}

/** As "LINE: what". A script that is no module must parse in any browser. */
export function tooNewInScript(text, { module = true } = {}) {
  const options = module ? { ecmaVersion: ITS_SYNTAX, sourceType: "module" } : { ecmaVersion: 3 };
  const found = [];
  const note = (node, what) => found.push(`${node.loc.start.line}: ${what}`);
  let tree;
  try {
    tree = parseScript(text, { ...options, locations: true });
  } catch (error) {
    return [`${error.loc.line}: syntax`];
  }
  const ours = new Set(); // names that the script declares or gives to members of its own
  full(tree, (node) => ours.add(node.id?.name ?? node.key?.name));
  full(tree, (node) => {
    if (node.type === "Identifier" && !ours.has(node.name) && late(GLOBALS[node.name])) {
      note(node, node.name);
    } else if (node.type === "MemberExpression" && !node.computed) {
      const [owner, { name }] = [GLOBALS[node.object.name], node.property];
      const known = owner?.[name] ?? owner?.[`${name}_static`];
      if (known ? late(known) : !ours.has(name) && lateEverywhere(MEMBERS, name)) note(node, name);
    }
  });
  return found;
}

/** As "LINE: what". Anything may be used inside `@supports`. */
export function tooNewInStyle(text) {
  const found = [];
  walk(parseStyle(text, { positions: true, parseCustomProperty: true }), function (node) {
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    const what = lateStyle(node, this);
    if (what && !HARMLESS.has(what)) found.push(`${node.loc.start.line}: ${what}`);
  });
  return found;
}

function lateStyle(node, { block, declaration, rule }) {
  const { name, property, unit } = node;
  switch (node.type) {
    case "Declaration":
      // A flex box had no gaps, and only the rest of the rule can show that this is not one.
      if (/^(grid-|row-|column-)*gap$/.test(property)) return !hasGaps(block) && "gap outside a grid";
      return !property.startsWith("-") && late(css.properties[property]) && property;
    case "Identifier":
      if (!declaration || HARMLESS.has(declaration.property)) return false;
      return late(css.properties[declaration.property]?.[name]) && name;
    case "Function":
      return lateEverywhere(FUNCTIONS, name) && `${name}()`;
    case "Dimension":
      return /^([dls]v|cq|v[bi]$|r?lh$)/.test(unit) && unit;
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      if (name === "not" && !isSimple(node.children.first)) return ":not() of several";
      return late(css.selectors[name]) && name;
    case "Atrule":
      return late(css["at-rules"][name]) && `@${name}`;
    case "Feature":
      return late(css["at-rules"].media[name]) && name;
    case "FeatureRange":
      return "a range in a media query";
    case "NestingSelector":
    case "Raw":
      return rule && "nesting, or something that does not parse";
    default:
      return false;
  }
}

const isSimple = ({ children }) => children.size === 1 && children.first.children.size === 1;

const hasGaps = ({ children }) =>
  children.some(
    ({ property, value }) =>
      property === "columns" || (property === "display" && /grid$/.test(value.children.first.name)),
  );
