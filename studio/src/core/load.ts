import { useCallback, useEffect, useRef, useState } from "react";
import { get, messageOf } from "./api";

export interface Loaded<T> {
  data?: T;
  error?: string;
  reload: () => void;
}

/** Gets a path, and again after as many milliseconds as `pause` gives, while the page is in view. */
export function useLoad<T>(path: string | undefined, pause?: number | ((data: T) => number)): Loaded<T> {
  const [state, setState] = useState<{ path?: string; data?: T; error?: string }>({});
  const [round, setRound] = useState(0);
  const latestPause = useLatest(pause);
  useEffect(() => {
    if (path === undefined) return;
    const abort = new AbortController();
    let timer = 0;
    const again = (wait: number): void => {
      if (wait) timer = window.setTimeout(() => (document.hidden ? again(wait) : void load()), wait);
    };
    const load = async (): Promise<void> => {
      const began = performance.now();
      try {
        const data = await get<T>(path, abort.signal);
        if (abort.signal.aborted) return;
        setState({ path, data });
        const wanted = latestPause.current;
        const wait = typeof wanted === "function" ? wanted(data) : wanted;
        // However slow the answer, asking takes at most a third of the server's time.
        again(wait ? Math.max(wait, 2 * (performance.now() - began)) : 0);
      } catch (error) {
        if (abort.signal.aborted) return;
        setState((old) => ({
          path,
          data: old.path === path ? old.data : undefined,
          error: messageOf(error),
        }));
        again(latestPause.current ? 5000 : 0);
      }
    };
    void load();
    return () => {
      abort.abort();
      clearTimeout(timer);
    };
  }, [path, round, latestPause]);
  const reload = useCallback(() => setRound((last) => last + 1), []);
  return state.path === path ? { ...state, reload } : { reload };
}

export function useLatest<T>(value: T): { readonly current: T } {
  const latest = useRef(value);
  latest.current = value;
  return latest;
}

interface Action {
  busy: boolean;
  error?: string;
  run: (work: () => Promise<unknown>) => void;
}

/** Something that a user asks for, and why it failed. */
export function useAction(): Action {
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });
  const run = useCallback((work: () => Promise<unknown>) => {
    setState({ busy: true });
    work().then(
      () => setState({ busy: false }),
      (error: unknown) => setState({ busy: false, error: messageOf(error) }),
    );
  }, []);
  return { ...state, run };
}
