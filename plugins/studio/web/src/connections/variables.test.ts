import { expect, test } from "vitest";
import type { Setting, Shape } from "../model/types";
import { read } from "../yaml/read";
import { mappingOf, set } from "../yaml/value";
import { serverIn, splitLogin, urlOf } from "./address";
import { concealed, separated } from "./variables";

const SECRET: Shape = { form: "text", kind: "secret text" };
const setting = (name: string, shape: Shape) => ({ name, shape }) as Setting;
const SETTINGS = [
  setting("password", SECRET),
  setting("properties", { form: "map", value: SECRET }),
  setting("api-key", { form: "group", settings: [setting("value", SECRET)] }),
];
const yaml = (text: string) => mappingOf(read(text).value);

test.each([
  ["postgres://me:p%40s/s@h:1/d", "jdbc:postgresql://h:1/d", "me", "p@s/s"],
  [
    "jdbc:postgresql://h/d?password=a%26b&ssl=true",
    "jdbc:postgresql://h/d?ssl=true",
    undefined,
    "a&b",
  ],
  ["jdbc:sqlserver://h;password={a;b};x=1", "jdbc:sqlserver://h;x=1", undefined, "a;b"],
  ["jdbc:oracle:thin:me/pw@h:1521:d", "jdbc:oracle:thin:@h:1521:d", "me", "pw"],
  ["sftp://h:22/in/a@b", "sftp://h:22/in/a@b", undefined, undefined],
])("the login is taken out of %s", (pasted, url, user, password) => {
  expect(splitLogin(pasted)).toEqual({ url, user, password });
});

test("a server's parts keep its options and its variables", () => {
  const url = "jdbc:postgresql://${env:HOST}:5433/shop?ssl=true";
  const server = serverIn(url);
  expect(server).toMatchObject({ host: "${env:HOST}", port: "5433", database: "shop" });
  expect(server && urlOf(server)).toBe(url);
});

test("each typed secret gets a variable of its own", () => {
  const value = yaml("{password: 12, properties: {ssl: on, sslpassword: b}, api-key: {value: c}}");
  expect(separated(SETTINGS, { value, hidden: [] }, "my shop", ["MY_SHOP_PASSWORD"])).toEqual({
    value: yaml(`{password: "\${env:MY_SHOP_PASSWORD_2}",
      properties: {ssl: on, sslpassword: "\${env:MY_SHOP_PROPERTIES_SSLPASSWORD}"},
      api-key: {value: "\${env:MY_SHOP_API_KEY_VALUE}"}}`),
    secrets: {
      MY_SHOP_PASSWORD_2: "12",
      MY_SHOP_PROPERTIES_SSLPASSWORD: "b",
      MY_SHOP_API_KEY_VALUE: "c",
    },
  });
});

test("a file's plain secrets are neither shown nor lost", () => {
  const saved = yaml(`{url: "jdbc:x://h?password=one", password: two, api-key: {value: three}}`);
  const { value, hidden } = concealed(SETTINGS, saved);
  expect(
    JSON.stringify(value, (_, each: unknown) => (each instanceof Map ? [...each] : each)),
  ).not.toMatch(/one|two|three/);
  const edited = { value: set(value, ["user"], "me"), hidden, saved };
  expect(separated(SETTINGS, edited, "shop", [])).toEqual({
    value: set(saved, ["user"], "me"),
    secrets: {},
  });
});
