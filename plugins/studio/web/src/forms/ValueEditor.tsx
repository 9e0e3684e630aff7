import { isList, isMapping, isSingle, textOf } from "../yaml/value";
import { ListEditor, MapEditor } from "./Collections";
import { cellOf } from "./columns";
import type { EditorProps } from "./context";
import { GroupEditor } from "./GroupEditor";
import { PathEditor } from "./PathEditor";
import { SecretEditor } from "./SecretEditor";
import { ChoiceEditor, TextEditor } from "./Singles";
import { TableEditor } from "./TableEditor";

const BY_KIND: Record<string, typeof TextEditor> = {
  location: PathEditor,
  "secret text": SecretEditor,
};

export function ValueEditor(props: EditorProps) {
  const { shape, value } = props;
  const cell = cellOf(shape);
  if (cell && props.columns?.length) {
    return <TableEditor {...props} shape={cell} columns={props.columns} />;
  } else if (shape.form === "list") {
    return <ListEditor {...props} shape={shape} />;
  } else if (shape.form === "map" && (value == null || isMapping(value))) {
    return <MapEditor {...props} shape={shape} />;
  } else if (
    shape.form === "group" &&
    !isList(value) &&
    (value == null || isMapping(value) || shape.shorthand)
  ) {
    return <GroupEditor {...props} shape={shape} />;
  } else if (shape.form === "choice" && isSingle(value)) {
    return <ChoiceEditor {...props} shape={shape} />;
  } else if (shape.form === "text" && isSingle(value)) {
    const { entry } = props;
    const mayBeSecret = entry && (entry.isSecret || !textOf(value).includes("\n"));
    const Editor = mayBeSecret ? SecretEditor : (BY_KIND[shape.kind] ?? TextEditor);
    return <Editor {...props} shape={shape} />;
  }
  return <p className="quiet">This value has a form that only the YAML view can edit.</p>;
}
