/** A value that tells its watchers when it changes. */
export class Observable<T> {
  private readonly watchers: (() => void)[] = [];

  constructor(private value: T) {}

  get(): T {
    return this.value;
  }

  set(value: T): void {
    if (value === this.value) return;
    this.value = value;
    for (const watcher of this.watchers) watcher();
  }

  onChange(watcher: () => void): void {
    this.watchers.push(watcher);
  }
}

/** Runs `effect` now, and again whenever one of the sources changes. */
export function watch(sources: readonly { onChange(watcher: () => void): void }[], effect: () => void): void {
  for (const source of sources) source.onChange(effect);
  effect();
}
