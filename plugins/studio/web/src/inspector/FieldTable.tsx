import type { Field } from "../api";
import { TraceButton } from "../lineage/TraceButton";
import { reference } from "../model/graph";
import { useView } from "../state/view";

/** The fields of the selected hop, or of the selected box's main output. */
export function FieldTable({ fields }: { fields: readonly Field[] }) {
  const from = useView(({ steps: [step = ""], link }) =>
    link ? reference(link.source, link.output) : step,
  );
  return fields.length === 0 ? (
    <p className="quiet">These rows have no fields.</p>
  ) : (
    <table className="fields" aria-label="Fields">
      <tbody>
        {fields.map(({ name, type }) => (
          <tr key={name}>
            <td>
              <TraceButton from={from} name={name} />
            </td>
            <td className="quiet">{type}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
