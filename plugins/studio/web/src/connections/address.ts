import { PASSWORDS_IN_URL } from "../model/secrets";

/** What the form calls a connection. Its `type` is the engine's, which has the settings. */
export const KINDS = [
  { name: "PostgreSQL", type: "database", start: "jdbc:postgresql://", port: "5432" },
  { name: "MariaDB", type: "database", start: "jdbc:mariadb://", port: "3306" },
  { name: "SQLite", type: "database", start: "" },
  { name: "Other JDBC", type: "database", start: "jdbc:" },
  { name: "Web service", type: "web", start: "https://" },
  { name: "S3", type: "s3", start: "s3://" },
  { name: "SFTP", type: "sftp", start: "sftp://" },
  { name: "Mail", type: "mail", start: "smtp://" },
] as const;

export type ConnectionKind = (typeof KINDS)[number];

export function kindOf(url: string, type = "database"): ConnectionKind {
  const usual = url
    .replace(/^jdbc:mysql:/, "jdbc:mariadb:")
    .replace(/^http:/i, "https:")
    .replace(/^smtps:/i, "smtp:");
  const [, , sqlite, other] = KINDS;
  if (usual.startsWith("${")) {
    return KINDS.findLast((kind) => kind.type === type) ?? other;
  }
  const found = KINDS.find(({ start }) => start && usual.startsWith(start));
  return !found || url.startsWith("jdbc:sqlite:") ? sqlite : found;
}

export interface Server {
  start: string;
  host: string;
  port: string;
  database: string;
  options: string;
}

const SERVER =
  /^(jdbc:\w+:\/\/)(\[[^\]]*\]|(?:\$\{[^}]*\}|[^/:?;,@])*)(?::([^/?;,@]*))?(?:\/([^?;]*))?([?;].*)?$/;

/** Returns the parts of a JDBC address with one host. */
export function serverIn(url: string): Server | undefined {
  const [, start, host = "", port = "", database = "", options = ""] = SERVER.exec(url) ?? [];
  return start ? { start, host, port, database, options } : undefined;
}

export function urlOf({ start, host, port, database, options }: Server): string {
  const path = database || !options.startsWith(";") ? `/${database}` : "";
  return `${start}${host}${port && `:${port}`}${path}${options}`;
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Takes the login out of an address, and turns the form that `psql` takes into JDBC's. */
export function splitLogin(pasted: string): { url: string; user?: string; password?: string } {
  const url = pasted
    .trim()
    .replace(/^postgres(ql)?:\/\//, "jdbc:postgresql://")
    .replace(/^(mysql|mariadb):\/\//, "jdbc:$1://");
  for (const pattern of PASSWORDS_IN_URL) {
    const found = pattern.exec(url);
    if (!found) {
      continue;
    }
    const [whole, before = "", password = ""] = found;
    const [head, tail] = [url.slice(0, found.index), url.slice(found.index + whole.length)];
    if (before.startsWith(";")) {
      return { url: head + tail, password: password.replace(/^\{(.*)\}$/, "$1") };
    } else if (before.startsWith("://")) {
      const user = decoded(before.slice(3, -1));
      return { url: `${head}://${tail.slice(1)}`, user, password: decoded(password) };
    } else if (before.startsWith(":thin:")) {
      return { url: `${head}:thin:${tail}`, user: before.slice(6, -1), password };
    }
    const rest = before.startsWith("?") ? tail.replace(/^&/, "?") : tail;
    return { url: head + rest, password: decoded(password.replaceAll("+", " ")) };
  }
  return { url };
}
