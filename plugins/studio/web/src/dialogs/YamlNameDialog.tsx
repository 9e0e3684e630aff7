import { useState } from "react";
import { saveAsYaml } from "../state/saveAsYaml";
import { Dialog } from "./Dialog";

export function YamlNameDialog({ name: first, why }: { name: string; why: string }) {
  const [name, setName] = useState(first);
  return (
    <Dialog title="Save as YAML" action="Save" problem={why} work={() => saveAsYaml(name)}>
      <label className="setting">
        <span className="name">File name</span>
        <input required value={name} onChange={({ target }) => setName(target.value)} />
      </label>
      <p className="quiet">
        It goes beside the Hop file. The values that you have given its parameters become their
        defaults.
      </p>
    </Dialog>
  );
}
