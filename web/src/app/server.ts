// What the app's server gives, and how it is asked. Every address is relative, and so carries the key.

export type Value = string | boolean | string[];
export type Options = Record<string, Value | undefined>;

export interface Message {
  text: string;
  /** The controls that it names. */
  fields: string[];
}

export interface Control {
  name: string;
  label: string;
  hint: string;
  kind: "text" | "list" | "whole" | "number" | "switch" | "path" | "places";
  default: string | number | boolean | null;
  choices: string[];
}

export interface Place {
  name: string;
  path: string;
}

export interface Constants {
  controls: Record<string, Record<string, Control>>;
  places: Place[];
  collectInto: string;
  shell: string;
  mostUploadBytes: number;
}

export interface KnownRun {
  id: string;
  path: string;
  folder: string;
  kind: string;
  aspects: string[];
  scored: number;
  skipped: number;
  time: number;
  /** How it was made, if the app made it. */
  origin: { options: Options; command: string; notes: string[] } | null;
}

export interface Shelf {
  runs: KnownRun[];
  drafts: Record<string, Options>;
}

export interface Job<Result = unknown> {
  id: string;
  task: string;
  subject: string;
  given: Options;
  command: string;
  state: "waiting" | "running" | "stopping" | "done" | "failed" | "cancelled";
  progress: { stage: string; done: number; total: number; secondsLeft: number | null };
  notes: string[];
  error: Message | null;
  result: Result | null;
}

export type Block =
  { text: string; style: "bold" | "dim" | null } | { title: string; headings: string[]; rows: string[][] };

export const UNREACHABLE =
  "avantgarde does not answer. If it was quit, start it again: your runs and your choices are kept.";

class Refusal extends Error {
  constructor(readonly said: Message) {
    super(said.text);
  }
}

export function messageOf(error: unknown): Message {
  return error instanceof Refusal ? error.said : { text: UNREACHABLE, fields: [] };
}

export async function ask<Answer>(method: string, path: string, body?: object): Promise<Answer> {
  const isFile = body instanceof Blob;
  // With keepalive, the last change still arrives when the tab is closed at once.
  const reply = await fetch(path, { method, body: isFile ? body : JSON.stringify(body), keepalive: method === "PUT" });
  if (reply.status === 400) throw new Refusal(await reply.json());
  if (!reply.ok) throw new Error(`${path}: ${reply.status}`);
  return reply.json();
}

export function query(path: string, values: Record<string, string>): string {
  return `${path}?${new URLSearchParams(values)}`;
}

export function isActive(job: Job | undefined): boolean {
  return job !== undefined && ["waiting", "running", "stopping"].includes(job.state);
}

/** The server answers as soon as the job ends, or else after a moment. */
export async function untilEnded<Result>(
  started: Job<Result>,
  signal?: AbortSignal,
  watch: (job: Job<Result>) => void = () => {},
): Promise<Job<Result>> {
  let job = started;
  while (isActive(job) && !signal?.aborted) {
    watch(job);
    job = await ask("GET", `jobs/${job.id}`);
  }
  return job;
}

/** A job whose answer only this page wants. It is cancelled if the page loses interest. */
export async function answerOf<Result>(
  request: { task: string; subject: string; options: Options },
  watch?: (job: Job<Result>) => void,
  signal?: AbortSignal,
): Promise<Job<Result>> {
  const job = await untilEnded(await ask<Job<Result>>("POST", "jobs", request), signal, watch);
  if (isActive(job)) await ask("DELETE", `jobs/${job.id}`);
  return job;
}

export function fileOf(job: Job, name: string): string {
  return `jobs/${job.id}/${encodeURIComponent(name)}`;
}
