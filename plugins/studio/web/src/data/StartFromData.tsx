export function StartFromData() {
  return null;
}
