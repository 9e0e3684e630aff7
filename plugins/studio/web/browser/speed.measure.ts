import { expect } from "@playwright/test";
import { availableParallelism } from "node:os";
import { test } from "./studio";

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

test("dragging a box among 200", async ({ studio, page }) => {
  for (const size of [2, 200]) {
    const steps = Array.from({ length: size }, (_, n) =>
      n % 20
        ? `  t${n}: {type: dummy, from: t${n - 1}}\n`
        : `  t${n}: {type: generate, with: {rows: 9}}\n`,
    );
    await studio.open(`${size}.yaml`, `transforms:\n${steps.join("")}`);
    await studio.run("succeeded");
    await studio.box("t1").hover();
    const start = (await studio.box("t1").boundingBox()) ?? { x: 0, y: 0 };
    await page.mouse.down();
    // One move in each frame, as a mouse gives them.
    const frames = await page.evaluate(async ({ x, y }) => {
      const times = [];
      for (let step = 0; step < 200; step++) {
        times.push(await new Promise<number>(requestAnimationFrame));
        dispatchEvent(
          new MouseEvent("mousemove", {
            view: window,
            buttons: 1,
            clientX: x + 3 * step,
            clientY: y + step,
          }),
        );
      }
      return times
        .slice(1)
        .map((time, index) => time - times[index])
        .sort((a, b) => a - b);
    }, start);
    await page.mouse.up();
    await studio.save();
    expect(studio.read(`${size}.yaml`)).toContain("layout:");
    console.log(
      `${size} transforms: a frame takes ${median(frames).toFixed(1)} ms, 95% at most ${frames[189].toFixed(1)} ms`,
    );
    await studio.shot(`${size}`);
  }
});

test("a run that is watched, against one that is not", async ({ studio, page, request }) => {
  test.setTimeout(600_000);
  studio.write(
    "busy.yaml",
    `transforms:
  rows: {type: generate, with: {rows: 30000000}}
  ids: {type: sequence, from: rows, with: {field: id}}
  hash: {type: calculate, from: ids, copies: ${availableParallelism()}, with: {fields: {h: "length(md5(cast(id as text)))"}}}
  sum: {type: group, from: hash, with: {aggregates: {n: sum(h)}}}
`,
  );
  const ask = async (name: string) =>
    (
      await request.post(`${studio.address}api/${name}`, {
        data: { path: "busy.yaml", parameters: {} },
      })
    ).json();
  const seconds: Record<string, number[]> = { watched: [], alone: [] };
  for (let round = 0; round < 6; round++) {
    await studio.open("busy.yaml");
    await studio.run("running");
    await page.waitForResponse(
      async (response) =>
        response.url().endsWith("watch") && (await response.json()).metrics.status !== "running",
      { timeout: 0 },
    );
    const watched = (await ask("watch")).metrics;
    expect(watched.status).toBe("succeeded");
    await page.goto("about:blank");
    await ask("start");
    await expect
      .poll(async () => (await ask("watch")).metrics.status, {
        intervals: [1000 * watched.seconds, 500],
        timeout: 0,
      })
      .toBe("succeeded");
    if (round > 0) {
      seconds.watched.push(watched.seconds);
      seconds.alone.push((await ask("watch")).metrics.seconds);
    }
  }
  console.log(
    seconds,
    `ratio of medians: ${(median(seconds.watched) / median(seconds.alone)).toFixed(3)}`,
  );
});
