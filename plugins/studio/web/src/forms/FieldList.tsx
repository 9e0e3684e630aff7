import { use } from "react";
import { IncomingFields } from "./context";
import { fieldsIn } from "./fields";

/** The id of the list that has the fields of all inputs. */
export const FIELD_LIST = "incoming-fields";

export function FieldList({ id, inputs }: { id: string; inputs?: readonly string[] }) {
  return (
    <datalist id={id}>
      {fieldsIn(use(IncomingFields), inputs).map(({ name, type }) => (
        <option key={name} value={name}>
          {type}
        </option>
      ))}
    </datalist>
  );
}
