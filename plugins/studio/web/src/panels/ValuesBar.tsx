export function ValuesBar() {
  return null;
}
