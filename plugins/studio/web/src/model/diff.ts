/** Past this, the lines that differ are shown as one block that replaces another. */
const MOST_CHANGES = 2000;

/** A line of the first text, of the second, or of both. They count from 1. */
export interface DiffLine {
  text: string;
  before?: number;
  after?: number;
}

type Pair = [before: number, after: number];

/** Returns the most lines that both have in the same order, by Myers's algorithm. */
function common(a: readonly string[], b: readonly string[]): Pair[] {
  interface Reach {
    x: number;
    /** How many equal lines end there. */
    run: number;
    diagonal: number;
    earlier?: Reach;
  }
  const furthest = new Map<number, Reach>();
  for (let changes = 0; changes <= MOST_CHANGES; changes++) {
    for (let diagonal = -changes; diagonal <= changes; diagonal += 2) {
      const [removed, added] = [furthest.get(diagonal - 1), furthest.get(diagonal + 1)];
      const removes = removed && (!added || removed.x >= added.x);
      const start = removes ? removed.x + 1 : (added?.x ?? 0);
      let x = start;
      while (x < a.length && a[x] === b[x - diagonal]) {
        x++;
      }
      const reach = { x, run: x - start, diagonal, earlier: removes ? removed : added };
      furthest.set(diagonal, reach);
      if (x >= a.length && x - diagonal >= b.length) {
        const pairs: Pair[] = [];
        for (let at: Reach | undefined = reach; at; at = at.earlier) {
          for (let line = at.x - 1; line >= at.x - at.run; line--) {
            pairs.push([line, line - at.diagonal]);
          }
        }
        return pairs.reverse();
      }
    }
  }
  return [];
}

/** Returns every line of two texts, in order. A line that has moved is removed and added. */
export function diffLines(before: string, after: string): DiffLine[] {
  const [a, b] = [before.split(/\r?\n/), after.split(/\r?\n/)];
  const lines: DiffLine[] = [];
  let [x, y] = [0, 0];
  for (const [sameX, sameY] of [...common(a, b), [a.length, b.length] as Pair]) {
    while (x < sameX) {
      lines.push({ text: a[x] ?? "", before: ++x });
    }
    while (y < sameY) {
      lines.push({ text: b[y] ?? "", after: ++y });
    }
    if (x < a.length) {
      lines.push({ text: a[x] ?? "", before: ++x, after: ++y });
    }
  }
  return lines;
}

/** Returns the runs of lines that differ, each with some of the lines around it. */
export function hunksOf(lines: readonly DiffLine[], around: number): DiffLine[][] {
  const hunks: DiffLine[][] = [];
  let last = -Infinity;
  lines.forEach((line, index) => {
    const near = lines.slice(Math.max(0, index - around), index + around + 1);
    if (near.some(({ before, after }) => !before || !after)) {
      if (index > last + 1) {
        hunks.push([]);
      }
      hunks.at(-1)?.push(line);
      last = index;
    }
  });
  return hunks;
}
