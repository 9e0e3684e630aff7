import type { Point } from "../api";
import {
  get,
  isList,
  isMapping,
  listOf,
  mappingOf,
  renameKey,
  set,
  textOf,
  typed,
  type Value,
} from "../yaml/value";
import {
  END,
  fileOrder,
  inputsOf,
  kindOf,
  LEADS,
  MAIN,
  reference,
  resolve,
  stepsKey,
  type Link,
} from "./graph";

/** Turns a file's value into the next. */
export type Edit = (file: Value) => Value;

export function stepsOf(file: Value) {
  return mappingOf(get(file, stepsKey(file)));
}

export function all(...edits: Edit[]): Edit {
  return (file) => edits.reduce((value, edit) => edit(value), file);
}

export function setKey(step: string, key: string, to: Value | undefined): Edit {
  return (file) => set(file, [stepsKey(file), step, key], to);
}

export function setCopies(step: string, copies: string): Edit {
  return setKey(step, "copies", copies === "1" || copies === "" ? undefined : typed(copies));
}

export function place(places: Iterable<readonly [string, Point]>): Edit {
  return (file) => {
    const layout = new Map(mappingOf(get(file, "layout")));
    for (const [name, point] of places) {
      layout.set(
        name,
        point.map((n) => typed(String(Math.round(n)))),
      );
    }
    return set(file, ["layout"], layout);
  };
}

export function freeName(wanted: string, taken: ReadonlyMap<string, unknown>): string {
  let name = wanted;
  for (let n = 2; taken.has(name); n++) {
    name = `${wanted} ${n}`;
  }
  return name;
}

/** Returns the action that runs last if all succeed, unless a list or a loop is on the way. */
function lastOnSuccess(file: Value): string | undefined {
  const order = fileOrder(file);
  const passed = new Set(order.slice(0, 1));
  for (const name of passed) {
    const route = get(stepsOf(file), name, "on-success") ?? order[order.indexOf(name) + 1] ?? END;
    if (route === END) {
      return name;
    } else if (!isList(route) && order.includes(textOf(route))) {
      passed.add(textOf(route));
    }
  }
  return undefined;
}

/**
 * Adds a step at the end of the file, or after another. Where the file's order would not lead to an
 * action there, as behind a handler, it follows the one that runs last.
 */
export function addStep(name: string, type: string, after?: string): Edit {
  return (file) => {
    const routeOf = (step = "") => get(stepsOf(file), step, "on-success");
    const leadsOn = after !== undefined && routeOf(after) == null;
    const last = kindOf(file) === "workflow" && !leadsOn ? lastOnSuccess(file) : undefined;
    const opened = last === undefined ? file : setKey(last, "on-success", undefined)(file);
    const steps = [...stepsOf(opened)];
    const at = steps.findIndex(([other]) => other === (last ?? after)) + 1 || steps.length;
    const keys = new Map([["type", type]]);
    // The file's order does not lead to what follows here, such as a handler, and must not start to.
    if (at < steps.length && routeOf(steps[at - 1]?.[0]) != null) {
      keys.set("on-success", END);
    }
    return set(file, [stepsKey(file)], new Map(steps.toSpliced(at, 0, [name, keys])));
  };
}

/** The action before a deleted one goes on as that one did, and not into what stands next. */
function bridge(name: string): Edit {
  return (file) => {
    const steps = stepsOf(file);
    const order = fileOrder(file);
    const before = order[order.indexOf(name) - 1];
    const route = get(steps, name, "on-success");
    return before !== undefined && route != null && get(steps, before, "on-success") == null
      ? setKey(before, "on-success", route)(file)
      : file;
  };
}

/** Changes each name in a value, keeping its form. A name that becomes undefined is dropped. */
export function mapNames(
  value: Value,
  change: (name: string) => string | undefined,
): Value | undefined {
  if (isMapping(value)) {
    const entries = [...value].flatMap(([key, hops]) => {
      const left = mapNames(hops, change);
      return left === undefined ? [] : [[key, left] as const];
    });
    return entries.length > 0 ? new Map(entries) : undefined;
  } else if (isList(value)) {
    const items = value.map((item) => mapNames(item, change)).filter((item) => item !== undefined);
    return items.length > 0 ? items : undefined;
  }
  const name = change(textOf(value));
  return name === textOf(value) ? value : name;
}

/** Changes every mention of a step, or drops it. */
function redirect(from: string, to: string | undefined): Edit {
  return (file) => {
    const steps = stepsOf(file);
    const inRoute = (name: string) => (name === from ? to : name);
    const inHop = (hop: string) => {
      const [source, output] = resolve(hop, steps);
      return source !== from ? hop : to && reference(to, output);
    };
    const edits = [...steps].flatMap(([name, keys]) => {
      const edits = (kindOf(file) === "workflow" ? LEADS : ["from"]).flatMap((key) => {
        const value = get(keys, key);
        if (value == null) {
          return [];
        }
        const left = mapNames(value, key === "from" ? inHop : inRoute);
        // Without its route, an action would run into whatever stands next in the file.
        return setKey(name, key, left ?? (key === "on-success" ? END : undefined));
      });
      // An action names the one whose rows it takes.
      if (kindOf(file) === "workflow" && get(keys, "with", "rows") === from) {
        edits.push((value) => set(value, ["actions", name, "with", "rows"], to));
      }
      return edits;
    });
    const handlers = get(file, "on-failure");
    if (handlers != null) {
      edits.push((value) => set(value, ["on-failure"], mapNames(handlers, inRoute)));
    }
    return all(...edits)(file);
  };
}

export function renameStep(from: string, to: string): Edit {
  const rename =
    (key: string): Edit =>
    (file) => {
      const named = get(file, key);
      return isMapping(named) ? set(file, [key], renameKey(named, from, to)) : file;
    };
  return (file) => all(redirect(from, to), rename(stepsKey(file)), rename("layout"))(file);
}

export function removeStep(name: string): Edit {
  return all(
    bridge(name),
    redirect(name, undefined),
    (file) => set(file, [stepsKey(file), name], undefined),
    (file) => set(file, ["layout", name], undefined),
  );
}

function oneOrList(names: string[], before: Value | undefined): Value | undefined {
  return names.length > 1 || (names.length === 1 && isList(before)) ? names : names[0];
}

export function changeHops(
  { target, input }: Pick<Link, "target" | "input">,
  change: (hops: string[]) => string[],
): Edit {
  return (file) => {
    const from = get(stepsOf(file), target, "from");
    const named = isMapping(from) ? from : new Map(from == null ? [] : [[MAIN, from]]);
    const hops = oneOrList(change(inputsOf(from).get(input) ?? []), named.get(input));
    const inputs = set(named, [input], hops);
    const plain = inputs.size === 0 || (!isMapping(from) && input === MAIN);
    return setKey(target, "from", plain ? hops : inputs)(file);
  };
}

function changeRoute({ source, output }: Link, change: (route: string[]) => string[]): Edit {
  return (file) => {
    const key = output || "on-success";
    const before = get(stepsOf(file), source, key);
    const route = oneOrList(change(listOf(before).map(textOf)), before);
    return setKey(source, key, route ?? (key === "on-success" ? END : undefined))(file);
  };
}

export function connect(link: Link): Edit {
  const hop = reference(link.source, link.output);
  const extended = (route: string[]) => {
    const others = route.filter((name) => name !== END && name !== link.target);
    return [...others, link.target, ...(others.length > 0 && route.includes(END) ? [END] : [])];
  };
  return (file) =>
    kindOf(file) === "workflow"
      ? changeRoute(link, extended)(file)
      : changeHops(link, (hops) => (hops.includes(hop) ? hops : [...hops, hop]))(file);
}

export function disconnect(link: Link): Edit {
  const hop = reference(link.source, link.output);
  return (file) =>
    kindOf(file) === "workflow"
      ? changeRoute(link, (route) => route.filter((name) => name !== link.target))(file)
      : changeHops(link, (hops) => hops.filter((name) => name !== hop))(file);
}
