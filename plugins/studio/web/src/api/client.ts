export class Refused extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

export const NOT_FOUND = 404;
export const CONFLICT = 409;

export async function ask<T>(name: string, body: object = {}, signal?: AbortSignal): Promise<T> {
  const response = await fetch(`api/${name}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal,
  }).catch(() => {
    throw new Refused("The studio has stopped. Your edits are still here, under YAML.", 0);
  });
  if (!response.ok) {
    throw new Refused(await response.text(), response.status);
  }
  return (await response.json()) as T;
}
