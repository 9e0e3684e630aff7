import type { Field } from "../api";

export function FieldTable({ fields }: { fields: readonly Field[] }) {
  return fields.length === 0 ? (
    <p className="quiet">These rows have no fields.</p>
  ) : (
    <table className="fields" aria-label="Fields">
      <tbody>
        {fields.map(({ name, type }) => (
          <tr key={name}>
            <td>{name}</td>
            <td className="quiet">{type}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
