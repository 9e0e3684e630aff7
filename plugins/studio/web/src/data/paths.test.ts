import { expect, test } from "vitest";
import { folderMeant, pathFrom } from "./paths";

test.each([
  ["a.yaml", "data/x.csv", "data/x.csv"],
  ["jobs/night/a.yaml", "jobs/x.csv", "../x.csv"],
  ["jobs/a.yaml", "jobs2/x.csv", "../jobs2/x.csv"],
  ["jobs/a.yaml", "jobs", "."],
  ["./jobs/a.yaml", "", ".."],
  ["a.yaml", "${A}[1]*.csv", "$${A}[1]*.csv"],
  ["jobs/a.yaml", "jobs/-", "./-"],
  ["a.yaml", "jdbc:x.db", "./jdbc:x.db"],
])("%s names %s as %s", (file, target, written) => {
  expect(pathFrom(file, target)).toBe(written);
});

test.each([
  ["", "jobs"],
  ["../data/*.csv", "data"],
  ["out/x.csv", "jobs/out"],
  ["../../x.csv", "jobs"],
  ["/var/x.csv", "jobs"],
  ["s3://lake/x.csv", "jobs"],
  ["${DIR}/x.csv", "jobs"],
])("a picker beside %j opens at %s", (setting, folder) => {
  expect(folderMeant("jobs/a.yaml", setting)).toBe(folder);
});
