import { get, isMapping, set, textOf } from "../yaml/value";
import { all, changeHops, connect, disconnect, setKey, type Edit } from "./edits";
import { END, leadsTo, MAIN, readersOf, reference, type Graph, type Link } from "./graph";

/** Sets how one output's readers share its rows, and leaves it as it is for every other output. */
export function setSend(graph: Graph, source: string, output: string, send: string): Edit {
  const before = get(graph.steps.get(source)?.keys, "send");
  const others = graph.links
    .filter((each) => each.source === source && each.output !== output)
    .map((each) => each.output)
    .filter((other) => readersOf(graph, source, other).length > 1);
  if (!isMapping(before) && (others.length === 0 || textOf(before) === send)) {
    return setKey(source, "send", send);
  }
  const kept = isMapping(before)
    ? before
    : new Map(before == null ? [] : others.map((other) => [other || MAIN, before]));
  return setKey(source, "send", set(kept, [output || MAIN], send));
}

/** Puts a hop in the place that another name has in its input's order. */
export function replaceHop(name: string, hop: Link): Edit {
  const wanted = reference(hop.source, hop.output);
  return changeHops(hop, (hops) =>
    hops.includes(wanted)
      ? hops.filter((each) => each !== name)
      : hops.map((each) => (each === name ? wanted : each)),
  );
}

/** Gives a link another output, input or route. */
export function changeLink(graph: Graph, old: Link, changed: Link): Edit {
  const wasRoute = graph.kind === "workflow" && old.output !== "";
  return graph.kind === "pipeline" && old.input === changed.input
    ? replaceHop(reference(old.source, old.output), changed)
    : all(disconnect(old), wasRoute ? addRoute(graph, changed) : connect(changed));
}

/**
 * Returns the step of the file's order that would also run a new handler on success. An action that
 * leads to the failing one is no handler, but the start of a loop.
 */
export function orderInto(graph: Graph, { source, output, target }: Link): Link | undefined {
  const onSuccess = graph.links.filter((each) => each.output !== "on-failure");
  return output === "on-failure" && !leadsTo(onSuccess, target, source)
    ? graph.links.find((each) => each.target === target && !each.output)
    : undefined;
}

/** Adds a route. The file's order then goes round a handler, which ends its own route. */
export function addRoute(graph: Graph, route: Link): Edit {
  const into = orderInto(graph, route);
  if (!into) {
    return connect(route);
  }
  const next = graph.links.find((each) => each.source === route.target && !each.output);
  const ownRoute = graph.steps.get(route.target)?.keys.get("on-success");
  return all(
    connect(route),
    setKey(into.source, "on-success", next?.target ?? END),
    setKey(route.target, "on-success", ownRoute ?? END),
  );
}
