import { expect, test } from "vitest";
import {
  hidesSecret,
  namesSecret,
  withoutPasswords,
  withPasswordsBack,
  withPasswordsMasked,
} from "./secrets";

test("only a reference hides a secret", () => {
  const hiding = ["", "${PW}", "${env:PW}", "Bearer ${env:T}", "session=${S}", "${U}:${P}"];
  const plain = ["hunter2", "Bearer abc", "$${PW}", "${env:", "hunter2${N}", "Bearer "];
  expect([...hiding, ...plain].filter(hidesSecret)).toEqual(hiding);
  expect(["Accept", "X-Api-Key", "Author", "TOKEN_FILE", "PGPASSWORD"].filter(namesSecret)).toEqual(
    ["X-Api-Key", "PGPASSWORD"],
  );
});

test.each([
  ["sftp://me:hunter2@host:22/a@b", "sftp://me@host:22/a@b"],
  ["jdbc:mariadb://h/d?Password=hunter2&ssl=1", "jdbc:mariadb://h/d?Password=&ssl=1"],
  ["sftp://${env:U}:${env:P}@host/?pwd=${P}", undefined],
  ["postgres://u:pw/G7@127.0.0.1:1/db", "postgres://u@127.0.0.1:1/db"],
  ["postgres://u:p@w?F 6@db/shop", "postgres://u@db/shop"],
  ["postgres://u@corp:12/ab@db:1/shop", "postgres://u@corp@db:1/shop"],
  ["https://u:/pw@a.test/x@1.2/y", "https://u@a.test/x@1.2/y"],
  ["jdbc:x://u:a@h/d?password=b;c&pwd=d", "jdbc:x://u@h/d?password=&pwd="],
  ["jdbc:sqlserver://h:1;password={a;b};user=a@b", "jdbc:sqlserver://h:1;password=;user=a@b"],
  ["jdbc:oracle:thin:me/pw@h:1521:d", "jdbc:oracle:thin:me@h:1521:d"],
  ["sftp://me:${P}@host/a@b", undefined],
  ["jdbc:x://${H}:${PORT}/d?user=a@b", undefined],
  ["jdbc:x://[::1]:1,b:2/d?user=a@b", undefined],
  ["See http://host:80 or ask a@b", undefined],
  ["sftp://${env:U}@host", undefined],
  ["https://host:8443/a@b", undefined],
])("the address %s is kept as %s", (address, kept) => {
  expect(withoutPasswords(address)).toBe(kept ?? address);
  const hidden: string[] = [];
  const masked = withPasswordsMasked(address, hidden);
  expect(withoutPasswords(masked)).toBe(masked);
  expect(withPasswordsBack(masked, hidden)).toBe(address);
});
