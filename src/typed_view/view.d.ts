// What a typed view calls. None of it exists at run time.

declare namespace $fs {
  /** For a mistake that is reported elsewhere, and for what cannot be known. */
  const any: any;
  const number: number;
  const string: string;
  const signal: typeof globalThis extends { AbortSignal: { prototype: infer S } } ? S : any;
  const texts: TemplateStringsArray;
  /** What a function without `%%` returns once it has waited. */
  const ended: Promise<void>;

  // Waits. Only a property that is set in a class's static block takes the type that a callback is
  // given, whatever the callee's overloads and type parameters.

  function given<A extends readonly any[]>(values: A | undefined): A;
  function result<A extends readonly any[]>(values: A | undefined): Required<A>[1];
  function awaited<T>(value: T): Awaited<T>;
  function all<T extends any[]>(elements: [...T]): T;
  function first<T extends any[]>(elements: [...T]): T[number];
  function bounded<T>(value: T, bound: number | { aborted: boolean } | null | undefined): T;

  // The signatures of a `%%` function, from those of its body. Each has a helper of its own, since
  // only a function of one signature passes its type parameters on.

  function both<P, C>(later: P, earlier: C): C & P;
  function last<A extends any[], R>(
    body: (...values: A) => R,
  ): (...values: [...A, ...[callback: (error: any, result: R) => void]]) => void;
  /** `map` passes an index where the callback goes. */
  function promise<A extends any[], R>(
    body: (...values: A) => R,
  ): (...values: [...A, ...[callback?: number]]) => Promise<Awaited<R>>;
  /** The callback follows the first `count` arguments, and the others are left out. */
  function after<A extends any[], R, N extends number>(
    body: (...values: A) => R,
    count: N,
  ): (...values: [...Head<A, N>, ...[callback: (error: any, result: R) => void]]) => void;
  function among<A extends any[], R, N extends number>(
    body: (...values: A) => R,
    count: N,
  ): (
    ...values: [...Head<A, N>, ...[callback: (error: any, result: R) => void], ...Tail<A, N>]
  ) => void;
  function promiseAmong<A extends any[], R, N extends number>(
    body: (...values: A) => R,
    count: N,
  ): (
    ...values: [...Head<A, N>, ...[callback: number | undefined], ...Tail<A, N>]
  ) => Promise<Awaited<R>>;
  /** For an argument, whose parameters get their types from the callee. */
  function handler<A extends any[], R>(
    body: (...values: A) => R,
  ): ((...values: [...A, ...[callback: (error: any, result: R) => void]]) => void) &
    ((...values: any[]) => any);

  type Tail<A extends any[], N, Seen extends 0[] = []> = Seen['length'] extends N
    ? A
    : A extends [unknown?, ...infer Later]
      ? Tail<Later, N, [...Seen, 0]>
      : [];
  /** With their names, and none of them optional. */
  type Head<A extends any[], N, Seen extends any[] = []> = Seen['length'] extends N
    ? Named<[...Without<A>, 0], N, Seen>
    : Head<A, N, [...Seen, A[Seen['length']]]>;
  type Without<A extends any[]> = number extends A['length'] ? [] : A;
  type Named<A extends any[], N, Otherwise> = A['length'] extends N
    ? A
    : A extends [...infer Earlier, unknown]
      ? Named<Earlier, N, Otherwise>
      : Otherwise;

  // Loops and pipelines.

  function range(...bounds: number[]): Iterable<number>;
  function items<S extends Source>(source: S): Iterable<Item<S>>;
  /** For a list pattern, to which a `Map` gives its entries. */
  function pairs<S extends Source>(source: S): Iterable<Pair<S>>;
  function entries<S extends Source>(source: S): Iterable<[Key<S>, Item<S>]>;
  function passes<S extends Source>(source: S): Iterable<[Item<S>, number, PassKey<S>]>;
  function overlapping<S extends Source | AsyncIterable<any>>(
    source: S,
    limit?: number,
  ): Iterable<[S extends AsyncIterable<infer T> ? T : Item<S>, number, PassKey<S>]>;
  function arrivals<T = any>(source: AsyncIterable<T> | Iterable<T>): Iterable<Awaited<T>>;
  function counted<T>(items: Iterable<T>): Iterable<[number, T]>;
  function list<T>(item: T): T[];

  type Source =
    | Iterable<any>
    | (object & { then?: undefined; [Symbol.asyncIterator]?: undefined })
    | null
    | undefined;
  type IsAny<T> = 0 extends 1 & T ? true : false;
  /** An empty list or object is filled later, with anything. */
  type OrAny<T> = [T] extends [undefined] ? any : T;
  type Item<S> = IsAny<S> extends true ? any : OrAny<ItemOf<S>>;
  type ItemOf<S> =
    S extends ReadonlyMap<any, infer V> ? V : S extends Iterable<infer T> ? T : S[keyof S];
  type Pair<S> =
    IsAny<S> extends true ? any : S extends ReadonlyMap<infer K, infer V> ? [K, V] : Item<S>;
  type Key<S> =
    IsAny<S> extends true
      ? any
      : S extends ReadonlyMap<infer K, any>
        ? K
        : S extends Iterable<any>
          ? number
          : string;
  type PassKey<S> = IsAny<S> extends true ? any : S extends ReadonlyMap<infer K, any> ? K : string;

  // Operators.

  function owns(object: unknown, key: unknown): boolean;
  function stride<S extends ArrayLike<any>>(
    source: S,
    ...bounds: (number | undefined)[]
  ): IsAny<S> extends true ? any : S extends string ? string : S[number][];
}
