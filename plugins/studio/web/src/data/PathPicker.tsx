/** A button beside a path's box. It gives a path that starts at the open file's folder. */
export const PathPicker: (props: { path: string; onPick: (path: string) => void }) => null = () =>
  null;
