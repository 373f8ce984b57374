const KEPT_MS = 10_000;

/** Keeps the last result of work on a large file, which one command or screen asks for many times, and soon lets it go. */
export function recent<Value>() {
  let last: { key: string; value: Value } | undefined;
  let timer: NodeJS.Timeout | undefined;
  const forget = () => {
    last = undefined;
  };
  return {
    forget,
    get(key: string, work: () => Value): Value {
      if (last?.key === key) return last.value;
      forget();
      const value = work();
      last = { key, value };
      clearTimeout(timer);
      timer = setTimeout(forget, KEPT_MS).unref();
      return value;
    },
  };
}
