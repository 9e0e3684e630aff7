import { addStep, all, setKey, type Edit } from "../model/edits";
import { read } from "../yaml/read";
import { get, mappingOf, set, type Mapping } from "../yaml/value";
import type { Input } from "./api";
import { nameOf, pathFrom } from "./paths";
import type { Data } from "./start";

/** Returns the settings of the only input in the pipeline that a profile suggests. */
export function settingsIn(pipeline: string): Mapping {
  return mappingOf(get(read(pipeline).value, "transforms", "read", "with"));
}

/** Returns a name for the box, and for a new file. A dot in it would mean an output. */
export function nameFor({ file = "", part }: Data): string {
  const name = part ?? nameOf(file).replace(/(\.\w+)+$/, "");
  return name.replace(/[^\p{L}\p{N}_-]+/gu, " ").trim() || "read";
}

/** Adds the box that reads some data to the pipeline at a path. */
export function addBox(
  path: string,
  name: string,
  { file }: Data,
  { type, locationSetting }: Input,
  settings: Mapping,
): Edit {
  const placed =
    file === undefined ? settings : set(settings, [locationSetting], pathFrom(path, file));
  return all(addStep(name, type), setKey(name, "with", placed));
}
