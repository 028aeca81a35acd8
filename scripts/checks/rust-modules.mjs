// Finds circles of imports among a crate's modules, which Rust allows and no lint reports.
//
// A module and all inside it count as one towards their neighbours, so `a/x.rs` -> `b.rs` -> `a/y.rs` is a circle.
// A module and its own children may use each other, as a trait's module and its implementations do.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** @typedef {string[]} Path the names in a path such as `crate::plan::Plan` */
/** @typedef {{path: Path, name: string}} Mention a path in a module's code, and the name that it ends in or is given */

const COMMENTS_AND_LITERALS = /\/\/.*|\/\*[^]*?\*\/|"(?:\\[^]|[^"\\])*"|'"'/g;
/** A file's unit tests come last in it, and may use anything. */
const UNIT_TESTS = /#\[cfg\(test\)\]\s*mod \w+ \{[^]*/;
const INNERMOST_GROUP = /([\w:]*)\{([^{}]*)\}/;

/**
 * Writes out the paths of a `use` declaration: `a::{b, c as d}` gives `a::b` and `a::c as d`.
 * @param {string} tree
 * @returns {string[]}
 */
function flatten(tree) {
  const items = (/** @type {string} */ list) => list.split(",").flatMap((item) => item.trim() || []);
  if (!INNERMOST_GROUP.test(tree)) return items(tree);
  return flatten(
    tree.replace(INNERMOST_GROUP, (_, prefix, list) =>
      items(list)
        .map((item) => prefix + item)
        .join(),
    ),
  );
}

/**
 * @param {string} source
 * @returns {Mention[]} what it imports, and the paths from `crate` or `super` in the rest of its code
 */
function mentionsIn(source) {
  const code = source.replace(COMMENTS_AND_LITERALS, "").replace(UNIT_TESTS, "");
  const found = code.matchAll(/\buse\s+([^;]+);|\b(?:crate|super)(?:::\w+)+/g);
  return [...found].flatMap(([inline, tree]) =>
    flatten(tree ?? inline).map((item) => {
      const [text, alias] = item.split(/\s+as\s+/);
      const path = text.split("::").filter((name) => name !== "self");
      return { path, name: tree ? (alias ?? path[path.length - 1]) : "" };
    }),
  );
}

/**
 * @param {string} directory a crate's `src`
 * @returns {Map<string, Mention[]>} by the module's path
 */
function readModules(directory) {
  const files = readdirSync(directory, { recursive: true, encoding: "utf8" });
  return new Map(
    files
      .filter((file) => file.endsWith(".rs"))
      .map((file) => {
        const names = file.replace(/(^lib|\bmod)?\.rs$/, "").split(/[\\/]/);
        const module = ["crate", ...names.filter(Boolean)].join("::");
        return [module, mentionsIn(readFileSync(join(directory, file), "utf8"))];
      }),
  );
}

/**
 * Follows a path, through any re-exports, to the module that defines what it names.
 * @param {Map<string, Mention[]>} modules
 * @param {Path} from the module where the path is written
 * @param {Path} path
 * @returns {Path} `from` itself for what belongs to another crate
 */
function resolve(modules, from, [first, ...rest]) {
  if (first === undefined) return from;
  if (first === "crate") return resolve(modules, ["crate"], rest);
  if (first === "super") return resolve(modules, from.slice(0, -1), rest);
  if (modules.has([...from, first].join("::"))) return resolve(modules, [...from, first], rest);
  const imported = modules
    .get(from.join("::"))
    ?.find(({ name, path }) => name === first && path[0] !== first);
  return imported ? resolve(modules, from, [...imported.path, ...rest]) : from;
}

/**
 * @param {string} directory a crate's `src`
 * @returns {string[][]} circles, each as the imports that make it, such as "crate::a::x uses crate::b"
 */
export function findCircles(directory) {
  const modules = readModules(directory);
  /** @type {Map<string, Map<string, string>>} for each module, the neighbours that it uses, with an example */
  const uses = new Map([...modules.keys()].map((module) => [module, new Map()]));
  for (const [module, mentions] of modules) {
    const from = module.split("::");
    for (const { path } of mentions) {
      const to = resolve(modules, from, path);
      const fork = from.findIndex((name, depth) => name !== to[depth]);
      if (fork < 0 || fork >= to.length) continue;
      const [user, used] = [from, to].map((names) => names.slice(0, fork + 1).join("::"));
      uses.get(user)?.set(used, `${module} uses ${to.join("::")}`);
    }
  }

  /** @type {string[][]} */
  const circles = [];
  const finished = new Set();
  /** @param {string} module @param {{user: string, example: string}[]} trail the imports that led here */
  function visit(module, trail) {
    const start = trail.findIndex(({ user }) => user === module);
    if (start >= 0) circles.push(trail.slice(start).map(({ example }) => example));
    if (start >= 0 || finished.has(module)) return;
    for (const [used, example] of uses.get(module) ?? []) visit(used, [...trail, { user: module, example }]);
    finished.add(module);
  }
  for (const module of [...uses.keys()].sort()) visit(module, []);
  return circles;
}
