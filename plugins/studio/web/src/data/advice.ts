import type { Setting } from "../model/types";
import type { Column, Notation, Reading } from "./api";

/** Those that say where the data is or what a run does with it, and not how it is written. */
const NOT_OF_READING = ["url", "user", "connection", "sql", "timeout", "union-by-name"];

/** Returns the settings that can be tried on a file: those that take one value, or a list. */
export function triable(settings: readonly Setting[]): Setting[] {
  return settings.filter(
    ({ name, required, shape }) =>
      !required && !NOT_OF_READING.includes(name) && shape.form !== "map" && shape.form !== "group",
  );
}

export function withSetting(reading: Reading, name: string, values: readonly string[]): Reading {
  const others = Object.entries(reading.settings).filter(([other]) => other !== name);
  const settings = values.length > 0 ? [...others, [name, values] as const] : others;
  return { ...reading, settings: Object.fromEntries(settings) };
}

/** Returns whether a message names a setting. */
export function names(message: string, { name }: Setting): boolean {
  return message.includes(`\`${name}\``) || message.includes(`\`${name}:`);
}

/** Returns the values that a message suggests for settings, apart from those in force. */
export function remedies(message: string, settings: readonly Setting[], reading: Reading) {
  return settings
    .filter((setting) => names(message, setting))
    .flatMap(({ name, fallback }) => {
      const stated = [...message.matchAll(new RegExp(`\`${name}: ("?)([^\`]+?)\\1\``, "g"))]
        .map(([, , value = ""]) => value)
        .filter((value) => !/^[[{A-Z]/.test(value));
      const listed = new RegExp(`\`${name}\` to one of (/.*)`).exec(message)?.[1]?.split(", ");
      const likely = name === "encoding" ? ["windows-1252"] : fallback === "false" ? ["true"] : [];
      return [...new Set(listed ?? (stated.length > 0 ? stated : likely))]
        .filter((value) => value !== reading.settings[name]?.[0])
        .map((value) => ({ name, value }));
    });
}

/** One of the two ways in which a column's values can be read. */
export interface Way {
  title: string;
  isChosen(reading: Reading): boolean;
  choose(reading: Reading): Reading;
}

const ORDERS: Record<string, string> = { d: "Day first", M: "Month first", y: "Year first" };

function wayOf(column: string, notation: Notation): Way {
  const { format, "thousands-separator": group, "decimal-separator": stated } = notation;
  if (typeof format === "string") {
    return {
      title: `${ORDERS[format.charAt(0)] ?? "As"}: ${format}`,
      isChosen: ({ formats }) => formats[column] === format,
      choose: (reading) => ({ ...reading, formats: { ...reading.formats, [column]: format } }),
    };
  }
  const point = String(stated ?? (group === "." ? "," : "."));
  const groups = typeof group === "string" ? [group] : [];
  return {
    title: `${point === "," ? "Decimal comma" : "Decimal point"}: 1${groups.join("")}234${point}5`,
    isChosen: ({ settings }) => settings["decimal-separator"]?.[0] === point,
    choose: (reading) =>
      withSetting(
        withSetting(reading, "decimal-separator", [point]),
        "thousands-separator",
        groups,
      ),
  };
}

/** Returns the ways to read each column whose values leave a doubt. */
export function doubtsOf(columns: readonly Column[]): [string, Way[]][] {
  return columns.flatMap(({ name, narrower: [best] }): [string, Way[]][] =>
    best?.alternative ? [[name, [wayOf(name, best.settings), wayOf(name, best.alternative)]]] : [],
  );
}
