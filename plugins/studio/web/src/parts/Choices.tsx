import { useId, type ReactNode } from "react";

interface Props {
  legend: ReactNode;
  options: readonly { value: string; title: string; text?: string }[];
  value: string;
  onChange(value: string): void;
}

/** One of a few things, each with its explanation. */
export function Choices({ legend, options, value, onChange }: Props) {
  const name = useId();
  return (
    <fieldset className={options.some(({ text }) => text) ? "choices" : "choices brief"}>
      <legend>{legend}</legend>
      {options.map((option) => (
        <label key={option.value}>
          <input
            type="radio"
            name={name}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
          />
          <span>
            <b>{option.title}</b>
            {option.text && <small>{option.text}</small>}
          </span>
        </label>
      ))}
    </fieldset>
  );
}
