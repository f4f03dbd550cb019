// The server holds all state, so that any tab shows the same. These hooks follow it.
import { createContext } from "preact";
import { useContext, useEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Address, go } from "../address";
import {
  answerOf,
  ask,
  type Constants,
  isActive,
  type Job,
  type Message,
  messageOf,
  type Options,
  query,
  type Shelf,
  untilEnded,
} from "./server";

const BUSY_POLL_MS = 500;
const IDLE_POLL_MS = 3000;

export interface Wanted {
  title: string;
  kind: "file" | "folder" | "run";
  start?: string;
}

export interface Held extends Shelf {
  constants: Constants;
  jobs: Job[];
}

export interface AppState extends Held {
  address: Address;
  refresh: () => Promise<void>;
  /** Opens the chooser. Null if she thinks better of it. */
  choose: (wanted: Wanted) => Promise<string | null>;
}

export const AppContext = createContext<AppState | null>(null);

export function useApp(): AppState {
  const state = useContext(AppContext);
  if (!state) throw new Error("This part belongs inside <App>.");
  return state;
}

/** A screen's address keeps nothing of the last one's. */
export function screenLink(names: Record<string, string> = {}): string {
  return `#${new URLSearchParams(names)}`;
}

export function show(names: Record<string, string>, move = go): void {
  const others = [...new URLSearchParams(location.hash.slice(1)).keys()].map((name) => [name, null]);
  move({ ...Object.fromEntries(others), ...names });
}

export function useServer(screen: string): { held?: Held; lost: boolean; refresh: () => Promise<void> } {
  const [[held, setHeld], [lost, setLost]] = [useState<Held>(), useState(false)];
  const load = useMemo(() => {
    let [last, turn, states] = [undefined as Held | undefined, Promise.resolve(), ""];
    const once = async (withShelf: boolean) => {
      const constants = last?.constants ?? (await ask<Constants>("GET", "constants"));
      const jobs = await ask<Job[]>("GET", "jobs");
      const now = jobs.map((job) => job.id + job.state).join();
      const shelf = last && !withShelf && now === states ? last : await ask<Shelf>("GET", "shelf");
      [last, states] = [{ ...shelf, constants, jobs }, now];
      setHeld(last);
    };
    // One at a time, so that an old answer never follows a newer one.
    return (withShelf: boolean) => {
      turn = turn
        .then(() => once(withShelf))
        .then(
          () => setLost(false),
          () => setLost(true),
        );
      return turn;
    };
  }, []);
  const underWay = held?.jobs.findLast(isActive);
  const busy = Boolean(underWay);
  useEffect(() => void load(true), [screen]);
  useEffect(() => {
    const interest = new AbortController();
    // So that its end shows at once, and not at the next look. A failure shows at that look.
    if (underWay)
      untilEnded(underWay, interest.signal).then(
        () => load(false),
        () => {},
      );
    return () => interest.abort();
  }, [underWay?.id]);
  useEffect(() => {
    const timer = setInterval(() => load(false), busy ? BUSY_POLL_MS : IDLE_POLL_MS);
    return () => clearInterval(timer);
  }, [busy]);
  return { held, lost, refresh: () => load(true) };
}

export interface Starter<Result> {
  task: string;
  /** The latest of its kind. */
  job?: Job<Result>;
  active: boolean;
  error: Message | null;
  start: (options: Options | Promise<Options>) => Promise<void>;
}

interface JobWanted<Result> {
  task: string;
  subject?: string;
  /** Tells jobs of one task apart. */
  fits?: (job: Job) => boolean;
  /** Only for a job that ends while this is on the screen. */
  onDone?: (result: Result, job: Job<Result>) => void;
}

export function useJob<Result>({ task, subject = "", fits, onDone }: JobWanted<Result>): Starter<Result> {
  const { jobs, refresh } = useApp();
  const [[refusal, setRefusal], [sending, setSending]] = [useState<Message | null>(null), useState(false)];
  const watched = useRef("");
  const latest = jobs.findLast((each) => each.task === task && each.subject === subject && (!fits || fits(each)));
  const job = refusal || sending ? undefined : (latest as Job<Result> | undefined);
  useEffect(() => {
    if (job && isActive(job)) watched.current = job.id;
    else if (job?.result && job.id === watched.current) {
      watched.current = "";
      onDone?.(job.result, job);
    }
  }, [job?.id, job?.state]);
  const start = async (options: Options | Promise<Options>) => {
    setRefusal(null);
    setSending(true);
    try {
      watched.current = (await ask<Job>("POST", "jobs", { task, subject, options: await options })).id;
      await refresh();
    } catch (error) {
      setRefusal(messageOf(error));
    }
    setSending(false);
  };
  return { task, job, active: sending || isActive(job), error: refusal ?? job?.error ?? null, start };
}

export interface Answer<Result> {
  /** The last that ended. It stays while the next is on its way. */
  ended?: Job<Result>;
  pending?: Job<Result>;
  busy: boolean;
  error: Message | null;
}

/** Asks again when the options or the `version` change, once they have stood still for `pause` milliseconds. */
export function useAnswer<Result>(
  task: string,
  subject: string,
  options: Options,
  { version = "", pause = 0 } = {},
): Answer<Result> {
  const key = JSON.stringify([task, subject, options, version]);
  const [answer, setAnswer] = useState<Omit<Answer<Result>, "busy"> & { key?: string }>({ error: null });
  useEffect(() => {
    const interest = new AbortController();
    const watch = (pending: Job<Result>) => setAnswer((last) => ({ ...last, pending }));
    const timer = setTimeout(
      async () => {
        const next = await answerOf({ task, subject, options }, watch, interest.signal).then(
          (ended) => ({ ended, error: ended.error }),
          (error) => ({ error: messageOf(error) }),
        );
        if (!interest.signal.aborted) setAnswer({ ...next, key });
      },
      answer.key ? pause : 0,
    );
    return () => {
      clearTimeout(timer);
      interest.abort();
    };
  }, [key]);
  return { ...answer, busy: answer.key !== key };
}

/** Begins the choices for a source, or takes up those that were kept. `options` come before either. */
export function useBegin(): (source: string, options?: Options) => Promise<void> {
  const { drafts, refresh } = useApp();
  return async (source, options) => {
    // A whole set of choices, such as a run's, takes nothing from those that were kept.
    const kept = options?.sources ? {} : drafts[source];
    const first = kept ?? { sources: [source], output: await suggestion(source, "-run") };
    await ask("PUT", "draft", { source, options: { ...first, ...options } });
    await refresh();
    show({ screen: "score", source });
  };
}

export function suggestion(source: string, ending = ""): Promise<string> {
  return ask("GET", query("suggestion", { source, ending }));
}

export function lastName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}
