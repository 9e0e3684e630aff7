import { isList, isMapping, isSingle } from "../yaml/value";
import { ListEditor, MapEditor } from "./Collections";
import type { EditorProps } from "./context";
import { GroupEditor } from "./GroupEditor";
import { ChoiceEditor, TextEditor } from "./Singles";
import { TableEditor } from "./TableEditor";

export function ValueEditor(props: EditorProps) {
  const { shape, value } = props;
  if (shape.form === "list" && shape.item.form === "list" && props.columns?.length) {
    return <TableEditor {...props} shape={shape.item.item} columns={props.columns} />;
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
    return <TextEditor {...props} shape={shape} />;
  }
  return <p className="quiet">This value has a form that only the YAML view can edit.</p>;
}
