import icons from "../../../src/main/resources/dev/millrace/studio/picture/icons.json";

const FAMILIES: Record<string, { color: string; types: Record<string, string> }> = icons.families;
const PATHS: Record<string, string> = icons.paths;

export const FAMILY_NAMES = Object.keys(FAMILIES);

/** Returns a type's family and icon. One that the studio has never heard of gets a plug. */
export function looksOf(type: string): { family: string; color: string; icon: string } {
  const known = Object.entries(FAMILIES).find(([, { types }]) => Object.hasOwn(types, type));
  const family = known?.[0] ?? "Other";
  return { family, color: FAMILIES[family]?.color ?? "", icon: known?.[1].types[type] ?? "plug" };
}

export function Glyph({ icon, size, color }: { icon: string; size: number; color?: string }) {
  return (
    <svg
      className="glyph"
      width={size}
      height={size}
      viewBox="0 0 24 24"
      style={{ color }}
      aria-hidden
    >
      <path d={PATHS[icon]} />
    </svg>
  );
}

export function TypeGlyph({ type, size }: { type: string; size: number }) {
  const { icon, color } = looksOf(type);
  return <Glyph icon={icon} size={size} color={color} />;
}
